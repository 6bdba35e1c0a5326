package io.pagewire.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.SharedLongArray;
import io.pagewire.array.HalfWrite;
import io.pagewire.node.Tuning;
import io.pagewire.sim.SimCluster;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread can lose its core between checking its rights and storing, for any number of releases by other threads. */
class LateStoreTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aStoreThatLandsAfterThePageWasCleanedIsPublishedByTheNextRelease(int writer) {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 8);
            node.step(0, () -> a.set(7, 1));
            HalfWrite late = node.rank() == writer ? new HalfWrite(a) : null;
            for (int round = 1; round <= 10; round++) {
                int value = round;
                node.step(writer, () -> a.set(1, value));
                assertThat(a.get(1)).isEqualTo(value);
                node.dsm().barrier();
            }
            node.step(writer, () -> late.finish(42));
            assertThat(a.get(0)).isEqualTo(42);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aStoreThatLandsAfterItsChunkHasGoneColdIsPublishedToo(int writer) {
        Limits limits = new Limits(4096, 512, 8 << 20, 1024, 512, Long.MAX_VALUE, 1_000, false);
        SimCluster.of(2).tuning(new Tuning(limits, 100, () -> 0)).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 8);
            node.step(0, () -> a.set(7, 1));
            HalfWrite late = node.rank() == writer ? new HalfWrite(a) : null;
            for (int round = 0; round < 20; round++) {
                assertThat(a.get(7)).isEqualTo(1);
                node.dsm().barrier();
            }
            node.step(writer, () -> {
                assertThat(late.hasLostItsRights()).isTrue();
                late.finish(42);
            });
            assertThat(a.get(0)).isEqualTo(42);
            node.step(writer, () -> a.set(1, 43));
            assertThat(a.get(1)).isEqualTo(43);
        });
    }

    /** The array is large, so that freeing its memory would unmap it, and this store would crash the JVM. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoreThatLandsAfterItsArrayOrNodeHasEndedIsHarmless(boolean freed) {
        HalfWrite[] late = new HalfWrite[1];
        SimCluster.of(1).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 1 << 24);
            late[0] = new HalfWrite(a);
            if (freed) a.free();
        });
        System.gc();
        assertThat(late[0].finish(42)).isEqualTo(42);
    }
}
