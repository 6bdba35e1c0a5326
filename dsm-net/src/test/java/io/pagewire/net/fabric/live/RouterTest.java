package io.pagewire.net.fabric.live;

import static io.pagewire.net.Peer.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Peer;
import io.pagewire.net.fabric.live.Frame.Kind;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The router alone, on a port that only records. Node n has the port number n and the key 100 + n. */
class RouterTest {
    private static final long START_NS = 5 * SECOND;

    private final Recorder routerPort = new Recorder();
    private final Recorder nodePort = new Recorder();
    private final Frame outgoing = Frame.forSending(nodePort);
    private final List<JobSummary> summaries = new ArrayList<>();
    private final Router router = new Router(routerPort, Bench.ATM, nodes -> 1, Impairments.NONE, summaries::add);
    private final int[] serials = new int[10];
    private long nowNs = START_NS;

    private static final class Recorder implements DatagramPort {
        final List<Integer> ports = new ArrayList<>();
        final List<byte[]> datagrams = new ArrayList<>();

        @Override
        public InetSocketAddress address() {
            return node(9);
        }

        @Override
        public int maxDatagramBytes() {
            return MAX_DATAGRAM_BYTES;
        }

        @Override
        public int receiveBufferBytes() {
            return 1 << 20;
        }

        @Override
        public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
            ports.add(to.getPort());
            datagrams.add(Peer.copy(buffer, offset, length));
        }
    }

    private static InetSocketAddress node(int number) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), number);
    }

    private void arrive(int from, byte[] datagram) {
        router.onDatagram(node(from), new UnsafeBuffer(datagram), 0, datagram.length, nowNs);
    }

    private byte[] hello(int from, int nodes, int rank) {
        Application application =
                new Application(new Applicant(1, nodes, rank, 100 * SECOND), false, false, Lateness.NONE);
        outgoing.begin(Kind.HELLO, 0, 100L + from, ++serials[from]).send(nodePort, node(9), application);
        return nodePort.datagrams.remove(0);
    }

    private byte[] data(int from, int toSeat, int bytes, long leavesNs) {
        byte[] payload = new byte[bytes];
        new SplittableRandom(bytes).nextBytes(payload);
        outgoing.begin(Kind.UNICAST, toSeat, 100L + from, ++serials[from])
                .times(leavesNs, 0, 0)
                .send(nodePort, node(9), new UnsafeBuffer(payload), 0, bytes);
        return nodePort.datagrams.remove(0);
    }

    private void register(int nodes, int registered) {
        for (int rank = 0; rank < registered; rank++) arrive(rank, hello(rank, nodes, rank));
        router.poll(nowNs);
        routerPort.ports.clear();
        routerPort.datagrams.clear();
    }

    private void pass(long durationNs) {
        long endNs = nowNs + durationNs;
        while (nowNs < endNs) nowNs += Math.min(endNs - nowNs, router.poll(nowNs));
    }

    private Frame sent(int index) {
        Frame frame = new Frame();
        byte[] datagram = routerPort.datagrams.get(index);
        assertThat(frame.wrap(new UnsafeBuffer(datagram), 0, datagram.length)).isTrue();
        return frame;
    }

    @Test
    void holdsAnyPayloadUntilItsArrivalIsWithinTheLookahead() {
        register(2, 2);
        long networkNs = new Rehearsal(Bench.ATM, 2).roundTripNs(4000) / 2
                - Bench.ATM.sendOverheadNs(4000)
                - Bench.ATM.receiveOverheadNs(4000);
        byte[] datagram = data(0, 1, 4000, nowNs + SECOND);
        arrive(0, datagram);

        pass(SECOND + networkNs - Bench.ATM.sendOverheadNs(0) / 2 - 1000);
        assertThat(routerPort.ports).isEmpty();
        pass(2000 + Router.MIN_SLEEP_NS);

        assertThat(routerPort.ports).containsExactly(1);
        assertThat(datagram).endsWith(sent(0).payload());
        assertThat(sent(0).peer()).isZero();
        assertThat(sent(0).timeNs()).isEqualTo(START_NS + SECOND + sent(0).transitNs());
        assertThat(router.counts().lateNs).isZero();
    }

    @Test
    void forwardsOnlyBetweenRegisteredNodes() {
        arrive(0, data(0, 1, 10, nowNs));
        register(3, 2);
        arrive(5, data(5, 1, 10, nowNs));
        arrive(5, data(0, 1, 10, nowNs));
        arrive(0, data(5, 1, 10, nowNs));
        arrive(0, data(0, 2, 10, nowNs));
        arrive(0, data(0, 0, 10, nowNs));
        pass(SECOND);

        assertThat(routerPort.ports).isEmpty();
        assertThat(router.counts().stray).isEqualTo(4);
        assertThat(router.counts().undeliverable).isEqualTo(2);
    }

    @Test
    void countsAndDropsWhatIsMalformed() {
        register(2, 2);
        List<byte[]> bad = new ArrayList<>(List.of(
                data(0, 2, 10, nowNs),
                data(0, 1, 0, nowNs),
                data(0, 1, Bench.ATM.maxDatagramBytes() + 1, nowNs),
                data(0, 1, 10, Long.MIN_VALUE),
                data(0, 1, 10, Long.MAX_VALUE),
                hello(3, 0, 0),
                hello(3, 2, 2),
                hello(3, Integer.MAX_VALUE, 0)));
        for (int headerByte = 0; headerByte < 6; headerByte++) {
            bad.add(data(0, 1, 10, nowNs));
            bad.get(bad.size() - 1)[headerByte] ^= 0x40;
        }
        SplittableRandom random = new SplittableRandom(1);
        for (int length = 0; length < 200; length++) {
            bad.add(new byte[length]);
            random.nextBytes(bad.get(bad.size() - 1));
        }

        bad.forEach(datagram -> arrive(0, datagram));
        pass(SECOND);

        assertThat(routerPort.ports).isEmpty();
        assertThat(router.counts().malformed).isEqualTo(bad.size());
    }

    @Test
    void tellsTheSenderOfWhatItsSocketDropped() {
        register(2, 2);
        serials[0] += 3;
        arrive(0, hello(0, 2, 0));
        router.poll(nowNs);

        assertThat(sent(0).serial()).isEqualTo(2 + 3);
        router.stop();
        router.poll(nowNs);
        assertThat(summaries.get(0).counts().socketDrops).isEqualTo(3);
        assertThat(summaries.get(0).timing().lateness().isKept()).isFalse();
    }

    @Test
    void boundsItsQueueAndGetsTheRoomBack() {
        register(2, 2);
        int room = Transit.MAX_HELD_BYTES / (1 + Transit.COPY_BYTES);
        for (int i = 0; i < room + 5; i++) arrive(0, data(0, 1, 1, nowNs));
        assertThat(router.counts().overflowed).isEqualTo(5);

        pass(SECOND / 100);
        arrive(0, data(0, 1, 1, nowNs));
        assertThat(router.counts().overflowed).isEqualTo(5);
    }

    @Test
    void placesNodesByTheirRanksWhicheverSeatsTheyHave() {
        Seating seating = new Seating(4);
        Seat unranked = seating.admit(node(1), 1, Applicant.NO_RANK);
        Seat one = seating.admit(node(2), 2, 1);
        seating.rank(one, 1);
        seating.rank(unranked, 3);

        assertThat(List.of(unranked.number, one.number)).containsExactly(1, 2);
        assertThat(List.of(seating.placeOf(unranked), seating.placeOf(one))).containsExactly(3, 1);
        assertThat(seating.obstacleTo(2)).isNull();
        assertThat(seating.obstacleTo(3)).isSameAs(unranked);
    }

    @Test
    void sleepsForEverWithoutAJob() {
        assertThat(router.poll(nowNs)).isEqualTo(Long.MAX_VALUE);
        assertThat(router.isAlert()).isFalse();
    }
}
