package io.pagewire.net.reliable;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.Transport;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendQueueTest {
    private final ChunkPool pool =
            new ChunkPool(new Simulation(1, Faults.NONE).addHost().port());
    private final SendQueue queue = new SendQueue(pool);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void chunksAndBlocksReadAsOneStream(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        ByteBuffer stream = ByteBuffer.allocate(300 * 70_004).order(ByteOrder.LITTLE_ENDIAN);
        for (int step = 0; step < 300; step++) {
            byte[] message = new byte[random.nextInt(random.nextBoolean() ? 100 : 70_000)];
            random.nextBytes(message);
            stream.putInt(message.length).put(message);
            if (Transport.isClaimable(message.length) && random.nextBoolean()) {
                queue.claim(message.length).putBytes(0, message);
            } else {
                queue.append(new UnsafeBuffer(message), 0, message.length);
            }
            queue.cut(random.nextInt(1, 65_000), true);
            int from = (int) random.nextLong(queue.ackPosition(), queue.endPosition());
            byte[] read = new byte[(int) random.nextLong(queue.endPosition() - from + 1)];
            queue.copy(from, new UnsafeBuffer(read), 0, read.length);
            assertThat(Arrays.mismatch(read, Arrays.copyOfRange(stream.array(), from, from + read.length)))
                    .as("the first wrong byte in step %d", step)
                    .isEqualTo(-1);
            if (random.nextInt(4) == 0) {
                queue.acknowledge(random.nextLong(queue.ackPosition(), queue.sentPosition() + 1));
            }
        }
    }

    @Test
    void aBlockIsItsOwnDatagramAndGoesOnceItIsUnused() {
        queue.claim(50_000).putByte(49_999, (byte) 7);
        queue.claim(50_000);
        int length = queue.cut(65_000, true);

        assertThat(queue.datagramOf(0, length).bytes().getByte(Datagram.HEADER_BYTES + length - 1))
                .isEqualTo((byte) 7);
        assertThat(queue.datagramOf(0, length - 1)).isNull();

        queue.acknowledge(length);
        assertThat(pool.retainedBytes()).isEqualTo(Block.CAPACITY_BYTES);
        pool.trim();
        pool.trim();
        assertThat(pool.retainedBytes()).isZero();
    }
}
