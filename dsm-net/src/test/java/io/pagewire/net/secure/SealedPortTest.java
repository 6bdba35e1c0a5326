package io.pagewire.net.secure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Machine;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Ports on a wire that the test itself carries, changes and repeats. */
class SealedPortTest {
    private static final Secret SECRET = Secret.of("the secret that these ports have in common");
    private static final Secret OTHER = Secret.of("a secret that none of the other ports has");
    private static final long MS = 1_000_000;

    private record Sent(Station from, InetSocketAddress to, byte[] bytes) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Sent> sent = new ArrayList<>();
    private int carried;
    private long nowNs;

    private final class Station implements DatagramPort, Machine {
        final InetSocketAddress address;
        final SealedPort port;
        final List<String> received = new ArrayList<>();

        Station(int number, Secret secret) {
            address = new InetSocketAddress(InetAddress.getLoopbackAddress(), number);
            port = new SealedPort(this, secret, random.split());
        }

        Sent say(Station to, String text) {
            port.setTime(nowNs);
            port.send(to.address, new UnsafeBuffer(text.getBytes(ISO_8859_1)), 0, text.length());
            return sent.get(sent.size() - 1);
        }

        void take(InetSocketAddress from, byte[] bytes) {
            port.around(this).onDatagram(from, new UnsafeBuffer(bytes), 0, bytes.length, nowNs);
        }

        @Override
        public InetSocketAddress address() {
            return address;
        }

        @Override
        public int maxDatagramBytes() {
            return 1472;
        }

        @Override
        public int receiveBufferBytes() {
            return 1 << 20;
        }

        @Override
        public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
            byte[] bytes = new byte[length];
            buffer.getBytes(offset, bytes);
            sent.add(new Sent(this, to, bytes));
        }

        @Override
        public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long atNs) {
            received.add(from.getPort() + ":" + buffer.getStringWithoutLengthAscii(offset, length));
        }

        @Override
        public boolean hasWork() {
            return false;
        }

        @Override
        public long poll(long atNs) {
            return Long.MAX_VALUE;
        }

        @Override
        public void onError(Throwable error) {
            throw new AssertionError(error);
        }

        @Override
        public boolean isFinished() {
            return false;
        }
    }

    private final Station one = new Station(1, SECRET);
    private final Station two = new Station(2, SECRET);

    private void carry(Station... stations) {
        while (carried < sent.size()) {
            Sent next = sent.get(carried++);
            for (Station to : stations) {
                if (to.address.equals(next.to)) to.take(next.from.address, next.bytes);
            }
        }
    }

    private void connect() {
        two.say(one, "join");
        carry(one, two);
    }

    @Test
    void shouldRefuseEveryChangedBitAndEveryCutAndThenTakeTheOriginalOnce() {
        connect();
        byte[] bytes = two.say(one, "page content").bytes;
        assertThat(new String(bytes, ISO_8859_1)).doesNotContain("page");
        for (int bit = 0; bit < 8 * bytes.length; bit++) {
            byte[] changed = bytes.clone();
            changed[bit / 8] ^= (byte) (1 << (bit % 8));
            one.take(two.address, changed);
        }
        for (int length = 0; length < bytes.length; length++) one.take(two.address, Arrays.copyOf(bytes, length));
        assertThat(one.received).containsExactly("2:join");
        one.take(two.address, bytes);
        one.take(two.address, bytes);
        assertThat(one.received).containsExactly("2:join", "2:page content");
        assertThat(one.port.unverified() + one.port.replayed()).isEqualTo(9L * bytes.length + 1);
    }

    @Test
    void shouldTakeReorderedDatagramsAcrossAChangeOfKey() {
        connect();
        for (int i = 0; i < KeyChain.DATAGRAMS_PER_KEY - 100; i++) {
            two.say(one, "x");
            sent.clear();
        }
        for (int i = 0; i < ReplayWindow.REACH; i++) two.say(one, "x");
        for (int i = ReplayWindow.REACH - 1; i >= 0; i--) one.take(two.address, sent.get(i).bytes);
        assertThat(one.received).hasSize(1 + ReplayWindow.REACH);
    }

    @Test
    void shouldIgnoreWhatIsRedirectedOrReflected() {
        Station three = new Station(3, SECRET);
        List<Station> all = List.of(one, two, three);
        List<InetSocketAddress> members = List.of(one.address, two.address, three.address);
        for (int rank = 0; rank < 3; rank++) all.get(rank).port.onJoined(7, rank, members, 0);
        one.say(two, "for two");
        // Everybody gets everything, and the right receiver gets it last.
        for (int i = 0; i < sent.size() && i < 100; i++) {
            Sent next = sent.get(i);
            for (Station to : List.of(three, next.from, next.from == one ? two : one)) {
                to.take(next.from.address, next.bytes);
            }
        }
        assertThat(two.received).containsExactly("1:for two");
        assertThat(one.received).isEmpty();
        assertThat(three.received).isEmpty();
    }

    @Test
    void shouldIgnoreARecordedJoinInTheSameJobAndInTheNext() {
        connect();
        Station next = new Station(1, SECRET);
        for (Sent recorded : List.copyOf(sent)) {
            for (InetSocketAddress from : List.of(two.address, new Station(9, SECRET).address)) {
                one.take(from, recorded.bytes);
                next.take(from, recorded.bytes);
            }
        }
        assertThat(one.received).containsExactly("2:join");
        assertThat(next.received).isEmpty();
    }

    @Test
    void shouldFindTheProcessThatHasTakenOverAnAddress() {
        connect();
        Station next = new Station(1, SECRET);
        for (; nowNs <= 600 * MS; nowNs += 100 * MS) {
            two.say(next, "join");
            carry(next, two);
        }
        assertThat(next.received).containsExactly("2:join");
    }

    @Test
    void shouldNameAWrongSecretOnBothSides() {
        Station wrong = new Station(3, OTHER);
        assertThatThrownBy(() -> {
                    for (; nowNs < 4000 * MS; nowNs += 20 * MS) {
                        wrong.say(one, "join");
                        carry(one, wrong);
                    }
                })
                .isInstanceOf(MismatchException.class)
                .hasMessageContaining(":1 has another secret");
        assertThat(one.port.mismatches().lastTurnedAway()).contains(":3 was turned away: it has another secret");
        connect();
        assertThat(one.received).containsExactly("2:join");
    }

    @Test
    void shouldJoinAlthoughOneNoticeIsRepeatedForAMinute() {
        two.say(one, "join");
        carry(new Station(1, OTHER));
        byte[] notice = sent.get(1).bytes;
        for (; nowNs < 60_000 * MS; nowNs += 20 * MS) {
            two.say(one, "join");
            two.take(one.address, notice);
        }
        carried = sent.size();
        connect();
        assertThat(one.received).containsExactly("2:join");
    }
}
