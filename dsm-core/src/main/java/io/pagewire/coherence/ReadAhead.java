package io.pagewire.coherence;

import java.util.stream.Stream;

/**
 * Finds runs of sequential or evenly spaced faults in one array, and fetches ahead of them. It goes no further ahead
 * than the run is long, so a run that ends wastes less than it has already saved.
 */
final class ReadAhead {
    private static final int RUNS = 4;
    private static final int MAX_PAGES_AHEAD = 256;
    private static final int MAX_STRIDE_PAGES = 4096;
    private static final int SHORT_RUN_PAGES = 3;
    private static final int MAX_PATIENCE = 32;
    private static final int SEQUENTIAL = Integer.MAX_VALUE;

    @FunctionalInterface
    interface Target {
        void prefetch(Region region, int fromPage, int toPage);
    }

    private static final class Run {
        int fromPage = -2 * MAX_STRIDE_PAGES;
        int toPage = fromPage;
        int stride;

        /** The pages faulted on since the stride was confirmed. */
        int length;

        int pagesAhead;
        int nextPage;

        int strideTo(int from, int to) {
            return from >= fromPage && from <= toPage && to > toPage ? SEQUENTIAL : from - fromPage;
        }
    }

    private final Run[] runs = Stream.generate(Run::new).limit(RUNS).toArray(Run[]::new);
    private int nextToReplace;

    /** How long a run must be before it is trusted. It grows while runs end just after they have been. */
    private int patience;

    void onFault(Region region, int fromPage, int toPage, Target target) {
        if (toPage - fromPage > MAX_PAGES_AHEAD) return;
        Run nearest = null;
        for (Run run : runs) {
            int stride = run.strideTo(fromPage, toPage);
            // A write that follows a read of the same page is no step.
            if (stride == 0) return;
            if (stride == run.stride) {
                extend(run, region, fromPage, toPage, target);
                return;
            }
            int distance = Math.abs(fromPage - run.fromPage);
            if (run.length == 0
                    && distance <= (nearest == null ? MAX_STRIDE_PAGES : Math.abs(fromPage - nearest.fromPage))) {
                nearest = run;
            }
        }
        Run run = nearest != null ? nearest : runs[nextToReplace++ & (RUNS - 1)];
        // The run is over, and what was fetched ahead of it is wasted.
        if (run.pagesAhead > 0) {
            patience = run.length <= patience + SHORT_RUN_PAGES ? Math.min(MAX_PATIENCE, run.length) : patience / 2;
        }
        run.stride = nearest != null ? run.strideTo(fromPage, toPage) : 0;
        run.fromPage = fromPage;
        run.toPage = toPage;
        run.length = 0;
        run.pagesAhead = 0;
    }

    private void extend(Run run, Region region, int fromPage, int toPage, Target target) {
        boolean sequential = run.stride == SEQUENTIAL;
        int pages = toPage - (sequential ? run.toPage : fromPage);
        run.fromPage = fromPage;
        run.toPage = toPage;
        run.length = Math.min(MAX_PAGES_AHEAD, run.length + pages);
        run.pagesAhead = Math.max(0, run.pagesAhead - pages);
        if (run.pagesAhead == 0) run.nextPage = sequential ? toPage : fromPage + run.stride;
        int goal = Math.min(MAX_PAGES_AHEAD, run.length - patience + pages);
        if (run.length <= patience || 2 * run.pagesAhead > goal) return;
        for (; run.pagesAhead < goal && run.nextPage >= 0 && run.nextPage < region.pages; run.pagesAhead += pages) {
            target.prefetch(region, run.nextPage, Math.min(region.pages, run.nextPage + pages));
            run.nextPage += sequential ? pages : run.stride;
        }
    }
}
