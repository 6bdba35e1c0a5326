package com.example.pagerank;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.pagewire.LocalCluster;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** {@link LocalCluster} runs all nodes in this JVM, and rethrows what fails on any of them. */
class PageRankTest {
    private static final double ERROR = 1e-9;

    /** Three pages link to page 0, which links to none. */
    private static final class Star implements Web {
        @Override
        public int pages() {
            return 4;
        }

        @Override
        public int[] linksTo(int page) {
            return page == 0 ? new int[] {1, 2, 3} : new int[0];
        }
    }

    @Test
    void everyNodeSeesTheScoresOfAStar() {
        // A leaf gets only the jumps, x. The centre gets x + 0.85 * 3x. Together that is 6.55x = 1.
        double leaf = 1 / 6.55;
        double[] expected = {3.55 * leaf, leaf, leaf, leaf};

        LocalCluster.run(3, dsm -> {
            assertArrayEquals(expected, PageRank.of(dsm, new Star(), 1).toArray(), ERROR);
        });
    }

    @Test
    void threeNodesOfTwoThreadsAgreeWithOneThread() {
        Web web = Web.random(10_000);
        AtomicReference<double[]> alone = new AtomicReference<>();
        LocalCluster.run(1, dsm -> alone.set(PageRank.of(dsm, web, 1).toArray()));

        LocalCluster.run(3, dsm -> {
            assertArrayEquals(alone.get(), PageRank.of(dsm, web, 2).toArray(), ERROR);
        });
    }
}
