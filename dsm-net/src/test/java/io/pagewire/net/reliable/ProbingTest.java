package io.pagewire.net.reliable;

import static io.pagewire.net.Peer.MS;
import static io.pagewire.net.Peer.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Scheduler;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** When MTU probes go and when they do not, with every datagram carried by the test. */
class ProbingTest implements PathMtu.Prober {
    private static final int SURE = 548;
    private static final int MARKER = PathMtu.MARKER_BYTES;

    private final Wire sender = new Wire(1, SURE);
    private final Wire receiver = new Wire(0, SURE);
    private final PathMtu path = new PathMtu(SURE, 1472, new RoundTrip());
    private final List<Integer> probes = new ArrayList<>();
    private long lastRound;

    @Test
    void shouldNotDoubtTheSizeWhileOtherFullDatagramsArrive() {
        join();
        for (int loss = 0; loss < 5; loss++) {
            List<byte[]> sent = sender.datagramsOf(3 * Wire.MAX_BYTES);
            assertThat(sent).noneMatch(bytes -> read(bytes).isMtuProbe());
            assertThat(read(sent.get(0)).position()).isZero();
            assertThat(sent.get(0)).hasSize(Wire.MAX_BYTES);
            receiver.answersTo(sent.subList(1, sent.size())).forEach(sender::take);
        }
    }

    @Test
    void shouldNotProbeAPeerThatIsOnlyPaused() {
        join();
        receiver.answersTo(sender.datagramsOf(100)).forEach(sender::take);
        sender.datagramsOf(1300);
        for (long nowNs = 0; nowNs < 5 * SECOND; nowNs += MS) {
            assertThat(sender.datagramsAt(nowNs)).noneMatch(bytes -> read(bytes).isMtuProbe());
        }
        assertThat(sender.transport.counts().resends()).isGreaterThan(10);
    }

    @Test
    void shouldRepeatOnlyTheMarkerToASilentPeerAndThenRest() {
        path.onDemand(0);
        long endNs = runRounds(0, 0);
        assertThat(probes).hasSize(10).startsWith(1472).containsOnlyOnce(1472).containsOnly(1472, MARKER);
        assertRestsUntil(endNs + SECOND);
    }

    @Test
    void shouldKeepItsRestThroughADoubtThatAProbeDispels() {
        path.onDemand(0);
        runRounds(1272, 0);
        assertThat(path.onVanishing(1272)).isTrue();
        runRounds(1272, MS);
        assertRestsUntil(SECOND);
    }

    @Test
    void shouldKeepTheSizeIfDataArrivesWhileProbesAreLost() {
        join();
        for (int step = 0; step < 3; step++) {
            List<byte[]> sent = new ArrayList<>(sender.datagramsOf(step == 0 ? new int[] {5000} : new int[0]));
            sender.transport.ping(0);
            sent.addAll(sender.datagramsOf());
            sent.removeIf(bytes -> bytes.length > SURE);
            receiver.answersTo(sent).forEach(sender::take);
        }
        int lostProbes = 0;
        for (int step = 0; step < 10; step++) {
            List<byte[]> sent = new ArrayList<>(sender.datagramsOf(2 * Wire.MAX_BYTES));
            lostProbes += sent.size();
            sent.removeIf(bytes -> bytes.length > SURE && read(bytes).isMtuProbe());
            lostProbes -= sent.size();
            receiver.answersTo(sent).forEach(sender::take);
        }
        assertThat(lostProbes).isEqualTo(3);
        assertThat(sender.transport.datagramBytesTo(0)).isEqualTo(Wire.MAX_BYTES);
    }

    @Test
    void shouldChargeThePiecesOfAGroupDatagramAsTheLinksOwn() {
        Flights flights = new Flights();
        Flight shared = flights.add(0, 800, 600, 1);
        shared.sentNs = 7;
        flights.setLost(shared, true);
        flights.split(shared, 400);
        assertThat(shared.next.sentNs).isEqualTo(7);
        flights.setLost(shared, false);
        flights.setLost(shared.next, false);
        assertThat(flights.chargeBytes()).isEqualTo(2 * DatagramPort.chargeBytes(Datagram.HEADER_BYTES + 400));
    }

    private void join() {
        receiver.answersTo(sender.datagramsOf()).forEach(sender::take);
        assertThat(sender.transport.datagramBytesTo(0)).isEqualTo(Wire.MAX_BYTES);
    }

    /** Answers at once the probes up to a length, and returns the time at which probing has ended. */
    private long runRounds(int pathBytes, long startNs) {
        long nowNs = startNs;
        for (int i = 0; i < 100 && path.delayNs(nowNs) != Scheduler.FOREVER; i++) {
            nowNs += path.delayNs(nowNs);
            int from = probes.size();
            path.onTime(this, nowNs);
            for (int length : probes.subList(from, probes.size())) {
                if (length <= pathBytes) path.onAnswer(lastRound, length, this, nowNs);
            }
        }
        return nowNs;
    }

    private void assertRestsUntil(long endNs) {
        path.onDemand(endNs - 1);
        assertThat(path.delayNs(endNs - 1)).isEqualTo(Scheduler.FOREVER);
        path.onDemand(endNs);
        assertThat(path.delayNs(endNs)).isZero();
    }

    private static Datagram read(byte[] bytes) {
        Datagram datagram = new Datagram();
        datagram.wrap(new UnsafeBuffer(bytes), 0, bytes.length);
        return datagram;
    }

    @Override
    public void probe(long round, int length) {
        lastRound = round;
        probes.add(length);
    }

    @Override
    public void onShrunk(int fromBytes, int toBytes) {
        throw new AssertionError("shrunk from " + fromBytes + " to " + toBytes);
    }
}
