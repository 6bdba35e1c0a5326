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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** Number 1 is rank 0. */
    private final class Station implements DatagramPort, Machine {
        final InetSocketAddress address;
        final SealedPort port;
        final List<String> received = new ArrayList<>();

        Station(int number, Secret secret) {
            address = new InetSocketAddress(InetAddress.getLoopbackAddress(), number);
            port = new SealedPort(this, secret, random.split());
            if (number == 1) port.keepListening();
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

    @Test
    void shouldStillCallAfterAnotherJoinersHandshakeWasRedirectedToIt() {
        Station three = new Station(3, SECRET);
        three.say(one, "join");
        for (; carried < sent.size(); carried++) {
            Sent next = sent.get(carried);
            (next.from == three ? two : three).take(next.from.address, next.bytes);
        }
        connect();
        assertThat(two.port.sessionCount()).isEqualTo(1);
        assertThat(one.received).containsExactly("2:join");
    }

    @Test
    void shouldIgnoreNoticesMadeFromOldHellos() {
        Station wrong = new Station(1, OTHER);
        List<byte[]> notices = new ArrayList<>();
        for (; nowNs < 60 * MS; nowNs += 20 * MS) {
            wrong.take(two.address, two.say(one, "join").bytes);
            notices.add(sent.get(sent.size() - 1).bytes);
        }
        two.take(one.address, notices.get(0));
        two.take(one.address, notices.get(1));
        UnsafeBuffer guess = new UnsafeBuffer(notices.get(0));
        for (; nowNs < 5000 * MS; nowNs += 20 * MS) {
            two.say(one, "join");
            if (nowNs > 3500 * MS) two.take(one.address, notices.get(2));
        }
        for (; nowNs < 10_000 * MS; nowNs += 20 * MS) {
            two.say(one, "join");
            guess.putLong(Envelope.ID_OFFSET, nowNs / (20 * MS));
            two.take(one.address, guess.byteArray());
        }
        carried = sent.size();
        connect();
        assertThat(one.received).containsExactly("2:join");
    }

    @ParameterizedTest(name = "its confirmation is late too: {0}")
    @ValueSource(booleans = {false, true})
    void shouldStayWithTheLaterProcessAtAnAddress(boolean isConfirmationLate) {
        one.take(two.address, two.say(one, "old").bytes);
        two.take(one.address, sent.get(1).bytes);
        List<Sent> late = new ArrayList<>(sent.subList(2, sent.size()));
        if (!isConfirmationLate) one.take(two.address, late.remove(0).bytes);
        carried = sent.size();
        Station next = new Station(2, SECRET);
        next.say(one, "new");
        carry(one, next);
        late.forEach(each -> one.take(two.address, each.bytes));
        one.port.onJoined(7, 0, List.of(one.address, next.address), 0);
        one.say(next, "welcome");
        carry(one, next);
        assertThat(one.received).containsExactly("2:new");
        assertThat(next.received).containsExactly("1:welcome");
    }

    @Test
    void shouldForgetTheOlderHalfOfTooManySessionsForGoodButNoMember() {
        connect();
        one.port.onJoined(7, 0, List.of(one.address, two.address), 0);
        List<Sent> first = List.of();
        for (int i = 0; i < Sessions.MAX_SESSIONS; i++, nowNs++) {
            sent.clear();
            carried = 0;
            Station stranger = new Station(10 + i, SECRET);
            stranger.say(one, "x");
            carry(one, stranger);
            if (i == 0) first = List.copyOf(sent);
        }
        one.received.clear();
        first.forEach(each -> one.take(each.from.address, each.bytes));
        one.take(two.address, two.say(one, "still here").bytes);
        assertThat(one.port.sessionCount()).isEqualTo(Sessions.MAX_SESSIONS / 2 + 1);
        assertThat(one.received).containsExactly("2:still here");
    }

    @Test
    void shouldNameAnotherVersionOnBothSides() {
        byte[] hello = two.say(one, "join").bytes;
        hello[Envelope.VERSION_OFFSET]++;
        carry(one, two);
        assertThat(one.port.mismatches().lastTurnedAway()).endsWith("it runs another version of Pagewire");
        assertThat(two.port.mismatches().lastNotice()).endsWith(":1 runs another version of Pagewire");
    }

    /** The values are from Python's hashlib and hmac. */
    @ParameterizedTest
    @CsvSource({
        "31, de7186e065a669d64e304653bdb7ea792df3167e7f1f75b9fdf2913c00de5763",
        "32, 823f235e0bf201f16467455fa305454132f1063ffe358a9957bbc98b4453ff64"
    })
    void shouldStretchOnlyAShortSecret(int length, String derived) {
        assertThat(Secret.of("x".repeat(length)).derive(new byte[0]))
                .asHexString()
                .isEqualToIgnoringCase(derived);
    }
}
