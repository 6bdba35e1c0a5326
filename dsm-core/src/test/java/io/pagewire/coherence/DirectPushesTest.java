package io.pagewire.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Dsm;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedLongArray;
import io.pagewire.net.sim.Faults;
import io.pagewire.node.Tuning;
import io.pagewire.sim.SimCluster;
import io.pagewire.sim.SimNode;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Random programs seldom repeat themselves for long enough to push directly. These do, and are disturbed at times. */
class DirectPushesTest {
    private static final int PAGE = 512;
    private static final int PART = 128;
    private static final int PARTS = PAGE / PART;
    private static final int SEEDS = Integer.getInteger("seeds", 100);

    @Test
    void aStepCostsEachNodeTheSameAmongManyMore() {
        assertThat((double) bytesOfEachNode(160) / bytesOfEachNode(40)).isBetween(0.95, 1.05);
    }

    private static long bytesOfEachNode(int nodes) {
        AtomicLong bytes = new AtomicLong();
        SimCluster.of(nodes).run(node -> {
            SharedLongArray ring = node.dsm().longArray("ring", (long) nodes * PAGE);
            for (int step = 0; step < 8; step++) passOn(node.dsm(), ring, step);
            bytes.addAndGet(node.cost(() -> passOn(node.dsm(), ring, 8)).bytes());
        });
        return bytes.get() / nodes;
    }

    private static void passOn(Dsm dsm, SharedLongArray ring, int step) {
        ring.fill((long) dsm.rank() * PAGE, PAGE, step + 1);
        dsm.barrier();
        assertThat(ring.get((dsm.rank() + 1L) % dsm.size() * PAGE)).isEqualTo(step + 1);
        dsm.barrier();
    }

    @Test
    void readersSeeTheLastWriteWhateverElseHappensToThePage() {
        Limits limits = new Limits(4096, 512, 8 << 20, 1024, 512, Long.MAX_VALUE, 50_000_000, true);
        for (int seed = 0; seed < SEEDS; seed++) {
            long plan = seed;
            new SimCluster(seed, 5, Faults.NONE.loss(seed % 3 * 0.1).delay(1_000, 300_000))
                    .tuning(new Tuning(limits, 100, () -> 1L << 30))
                    .run(node -> follow(node, new SplittableRandom(plan)));
        }
    }

    /** Every node draws the same plan. In a step, each part of each node's page is either written or read. */
    private static void follow(SimNode node, SplittableRandom plan) {
        int nodes = node.dsm().size();
        SharedLongArray array = node.dsm().longArray("pages", (long) nodes * PAGE);
        long[] expected = new long[nodes * PAGE];
        for (int step = 1; step <= 40; step++) {
            for (int part = 0; part < nodes * PARTS; part++) {
                if (plan.nextBoolean()) write(node, plan, array, part, step, expected);
                else read(node, plan, array, part, expected);
            }
            node.dsm().barrier();
        }
    }

    private static void write(
            SimNode node, SplittableRandom plan, SharedLongArray array, int part, long step, long[] expected) {
        boolean isOdd = step > 1 && plan.nextInt(25) == 0;
        int writer = isOdd ? plan.nextInt(node.dsm().size()) : part / PARTS;
        int count = isOdd && plan.nextBoolean() ? 2 : PART;
        boolean isLocked = plan.nextInt(30) == 0;
        Arrays.fill(expected, part * PART, part * PART + count, step);
        if (plan.nextInt(30) == 0) {
            // A reader's own small change travels in a notice too, and the other reader hears of it late.
            SharedAtomicLong turn = node.dsm().atomicLong("turn" + part);
            node.on((part / PARTS + 1) % node.dsm().size(), () -> {
                array.set((long) part * PART, -step);
                turn.set(step);
            });
            for (int tries = 0; node.rank() == writer && tries < 10_000 && turn.get() != step; tries++) {
                node.sleep(SimCluster.MS);
            }
        }
        if (node.rank() != writer) return;
        // A small change under a lock travels in a notice, which the push of the same elements must not pass.
        if (isLocked) SimNode.locked(node.dsm().lock("any"), () -> array.set((long) part * PART, -step));
        if (isLocked) node.sleep(SimCluster.MS);
        array.fill((long) part * PART, count, step);
    }

    private static void read(SimNode node, SplittableRandom plan, SharedLongArray array, int part, long[] expected) {
        int nodes = node.dsm().size();
        int reader = plan.nextInt(25) == 0 ? plan.nextInt(nodes) : (part / PARTS + 1 + plan.nextInt(2)) % nodes;
        if (node.rank() != reader) return;
        long[] found = new long[PART];
        array.get((long) part * PART, found, 0, PART);
        assertThat(found).isEqualTo(Arrays.copyOfRange(expected, part * PART, (part + 1) * PART));
    }
}
