package io.pagewire.net.reliable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** Datagrams that are damaged, foreign or senseless are counted and dropped, and the link goes on. */
class BadInputTest {
    private final Wire sender = new Wire(0);
    private final Wire receiver = new Wire(1);
    private final byte[] datagram = sender.datagramOf(40);

    @Test
    void shouldDropEveryTruncationAndEveryFlippedBit() {
        for (int length = 0; length < datagram.length; length++) receiver.take(Arrays.copyOf(datagram, length));
        receiver.take(Arrays.copyOf(datagram, datagram.length + 1));
        for (int bit = 0; bit < 8 * datagram.length; bit++) {
            byte[] flipped = datagram.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            receiver.take(flipped);
        }
        assertThat(counts().foreign() + counts().malformed()).isEqualTo(9L * datagram.length + 1);
        assertUnharmed();
    }

    @Test
    void shouldDropGarbage() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 5000; i++) {
            byte[] garbage = new byte[random.nextInt(300)];
            random.nextBytes(garbage);
            receiver.take(garbage);
        }
        assertThat(counts().foreign() + counts().malformed()).isEqualTo(5000);
        assertUnharmed();
    }

    @Test
    void shouldDropAGreetingThatItCouldNotAnswer() {
        byte[] greeting = sender.greeting();
        InetSocketAddress stranger = InetSocketAddress.createUnresolved("stranger", 1);
        receiver.transport.onDatagram(stranger, new UnsafeBuffer(greeting), 0, greeting.length, 0);
        assertThat(counts().foreign()).isOne();
        assertUnharmed();
    }

    @Test
    void shouldTellForeignFromStale() {
        receiver.take(resealed(bytes -> bytes.putLong(Datagram.TOKEN_OFFSET, Peer.TOKEN + 1)));
        receiver.take(resealed(bytes -> bytes.putByte(Datagram.VERSION_OFFSET, (byte) 2)));
        assertUnharmed();
        receiver.take(datagram);
        assertThat(counts()).isEqualTo(new TransportCounts(0, 0, 0, 0, 2, 1, 0));
    }

    @Test
    void shouldDropSoundDatagramsThatMakeNoSense() {
        int[] offsets = {
            Datagram.RANK_OFFSET,
            Datagram.POSITION_OFFSET + Integer.BYTES,
            Datagram.ACK_POSITION_OFFSET,
            Datagram.ECHO_SERIAL_OFFSET,
            Datagram.BASE_CREDIT_OFFSET,
            Datagram.EXTRA_CREDIT_OFFSET
        };
        for (int offset : offsets) {
            receiver.take(resealed(bytes -> bytes.putInt(offset, -1)));
            receiver.take(resealed(bytes -> bytes.putInt(offset, Integer.MAX_VALUE)));
        }
        receiver.take(resealed(bytes -> bytes.putByte(Datagram.RANK_OFFSET, (byte) 1)));
        receiver.take(resealed(bytes -> bytes.putByte(Datagram.RANGE_COUNT_OFFSET, (byte) 1)));
        receiver.take(resealed(bytes -> bytes.putByte(Datagram.RANGE_COUNT_OFFSET, (byte) 100)));
        assertThat(counts().malformed()).isEqualTo(2L * offsets.length + 3);
        assertUnharmed();
    }

    @Test
    void shouldNeverThrowWhateverASoundHeaderSays() {
        for (long seed = 0; seed < 300; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Wire victim = new Wire(1);
            for (int i = 0; i < 5; i++) victim.datagramOf(30);
            for (int i = 0; i < 30; i++) {
                long serial = i + 1;
                victim.take(resealed(bytes -> {
                    bytes.putLong(Datagram.SERIAL_OFFSET, serial);
                    int offset = random.nextInt(Datagram.FLAGS_OFFSET, Datagram.HEADER_BYTES + 2);
                    bytes.putByte(offset, (byte) random.nextInt(1 << random.nextInt(9)));
                }));
                assertThat(victim.transport.poll(0)).as("seed %d", seed).isPositive();
            }
        }
    }

    @Test
    void shouldStopHearingAPeerWhoseStreamHoldsAnImpossibleLength() {
        receiver.take(resealed(bytes -> bytes.putInt(Datagram.HEADER_BYTES, -1)));
        receiver.take(sender.datagramOf(8));
        assertThat(counts().malformed()).isEqualTo(2);
        assertThat(receiver.lengths).isEmpty();
    }

    @Test
    void shouldDeliverTheRestOfADatagramWhenAHandlerThrows() {
        assertUnharmed();
        receiver.refusedLength = 2;
        assertThatThrownBy(() -> receiver.take(sender.datagramOf(1, 2, 3))).hasMessage("refused");
        receiver.take(sender.datagramOf(4));
        assertThat(receiver.lengths).containsExactly(40, 1, 2, 3, 4);
    }

    @Test
    void shouldCheckDirectAndRawMemoryAsItDoesArrays() {
        UnsafeBuffer direct = new UnsafeBuffer(ByteBuffer.allocateDirect(500), 16, 400);
        direct.putBytes(3, datagram);
        receiver.transport.onDatagram(Wire.ADDRESS, direct, 3, datagram.length, 0);
        UnsafeBuffer raw = new UnsafeBuffer(direct.addressOffset(), direct.capacity());
        receiver.transport.onDatagram(Wire.ADDRESS, raw, 3, datagram.length, 0);
        assertThat(direct.byteBuffer().position()).isZero();
        assertThat(receiver.lengths).containsExactly(40);
        assertThat(counts().stale()).isOne();
    }

    @Test
    void shouldRefuseWrongCalls() {
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[70_000]);
        assertThatThrownBy(() -> sender.transport.send(0, buffer, 0, 1)).hasMessageContaining("not a peer");
        assertThatThrownBy(() -> sender.transport.send(1, buffer, 0, -1)).hasMessageContaining("not -1");
        assertThatThrownBy(() -> sender.transport.send(1, buffer, 1, 70_000))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> sender.transport.greet(Wire.ADDRESS, buffer, 0, 70_000))
                .hasMessageContaining("greeting");
        assertUnharmed();
        receiver.take(sender.datagramOf(5));
        assertThat(receiver.lengths).containsExactly(40, 5);
    }

    private TransportCounts counts() {
        return receiver.transport.counts();
    }

    private void assertUnharmed() {
        assertThat(receiver.lengths).isEmpty();
        receiver.take(datagram);
        assertThat(receiver.lengths).containsExactly(40);
    }

    private byte[] resealed(Consumer<UnsafeBuffer> change) {
        byte[] changed = datagram.clone();
        change.accept(new UnsafeBuffer(changed));
        Datagram view = new Datagram();
        view.wrap(ByteBuffer.wrap(changed));
        view.seal(changed.length);
        return changed;
    }
}
