package io.pagewire.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest {
    private final PagePool pool = new PagePool();
    private final MessageWriter out = new MessageWriter();

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 3})
    void aDiffStoresTheChangedElementsWholeAndNothingElse(int shift) {
        for (long seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            long twin = randomPage(random);
            long page = pool.copyOf(twin);
            long target = randomPage(random);
            long merged = pool.copyOf(target);
            long mergedTwin = pool.copyOf(twin);
            byte[] expected = bytes(target);
            for (int left = 1 << random.nextInt(15); left > 0; left--) {
                long at = page + random.nextInt(Pages.BYTES);
                UnsafeApi.putByte(at, (byte) (UnsafeApi.getByte(at - page + twin) ^ (1 << random.nextInt(8))));
                int element = (int) (at - page) >> shift << shift;
                new UnsafeBuffer(page, Pages.BYTES).getBytes(element, expected, element, 1 << shift);
            }

            assertThat(Diff.encode(page, twin, shift, out.clear())).isTrue();
            Diff.apply(new MessageReader().wrap(out), shift, target, 0);
            Diff.merge(null, page, shift, merged, mergedTwin);

            assertThat(bytes(target)).as("seed %d", seed).isEqualTo(expected).isEqualTo(bytes(merged));
            assertThat(bytes(twin)).as("seed %d", seed).isEqualTo(bytes(page)).isEqualTo(bytes(mergedTwin));
            assertThat(Diff.encode(page, twin, shift, out.clear())).isFalse();
            assertThat(out.length()).isZero();
        }
    }

    @Test
    void oneChangedLongTakesElevenBytes() {
        long page = pool.copyOf(Pages.ZERO);
        UnsafeApi.putLong(page + 800, 1);
        Diff.encode(page, pool.copyOf(Pages.ZERO), 3, out);
        assertThat(out.length()).isEqualTo(11);
    }

    /** If a word were read once for the diff and again for the twin, a store between the two would be lost for good. */
    @Test
    void aCopyThatIsSentEveryDiffStaysEqualToTheTwinWhileAThreadWrites() throws InterruptedException {
        long page = pool.copyOf(Pages.ZERO);
        long twin = pool.copyOf(Pages.ZERO);
        long copy = pool.copyOf(Pages.ZERO);
        AtomicBoolean done = new AtomicBoolean();
        Thread writer = new Thread(() -> {
            for (long i = 0; !done.get(); i++) UnsafeApi.putLongVolatile(null, page + 8 * (i % 7), -(i & 1));
        });
        writer.start();
        try {
            MessageReader in = new MessageReader();
            for (int round = 0; round < 300_000; round++) {
                if (Diff.encode(page, twin, 3, out.clear())) Diff.apply(in.wrap(out), 3, copy, 0);
                for (int at = 0; at < 56; at += 8) {
                    long value = UnsafeApi.getLong(copy + at);
                    if (value != UnsafeApi.getLong(twin + at) || (value != 0 && value != -1)) {
                        throw new AssertionError(value);
                    }
                }
            }
        } finally {
            done.set(true);
            writer.join();
        }
        assertThat(bytes(copy)).isEqualTo(bytes(twin));
    }

    private long randomPage(SplittableRandom random) {
        long page = pool.copyOf(Pages.ZERO);
        for (int at = 0; at < Pages.BYTES; at += 8) UnsafeApi.putLong(page + at, random.nextLong());
        return page;
    }

    private static byte[] bytes(long page) {
        byte[] bytes = new byte[Pages.BYTES];
        new UnsafeBuffer(page, Pages.BYTES).getBytes(0, bytes);
        return bytes;
    }
}
