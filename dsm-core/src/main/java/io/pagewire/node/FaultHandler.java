package io.pagewire.node;

import io.pagewire.array.Pager;
import io.pagewire.coherence.Coherence;
import io.pagewire.coherence.Miss;
import io.pagewire.coherence.Region;
import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pins;

/** Handles one array's page faults: waits for the pages that must be fetched, and then grants the rights. */
final class FaultHandler implements Pager {
    /** Touching fresh memory is slow, so a long range gives up the protocol state after this many pages. */
    private static final int PAGES_PER_TURN = 1024;

    private final Monitor monitor;
    private final Coherence coherence;
    private final Region region;
    private final Mapping mapping;

    FaultHandler(Monitor monitor, Coherence coherence, Region region) {
        this.monitor = monitor;
        this.coherence = coherence;
        this.region = region;
        this.mapping = region.mapping();
    }

    @Override
    public Mapping mapping() {
        return mapping;
    }

    @Override
    public Pins pins() {
        return coherence.pins();
    }

    @Override
    public void fault(int fromPage, int toPage, boolean write) {
        for (int page = fromPage; page < toPage; page += PAGES_PER_TURN) {
            monitor.enter();
            try {
                if (page == fromPage) fetch(fromPage, toPage);
                coherence.allow(region, page, Math.min(toPage, page + PAGES_PER_TURN), write);
            } finally {
                monitor.exit();
            }
        }
    }

    private void fetch(int fromPage, int toPage) {
        Miss miss = coherence.fetcher().begin(region, fromPage, toPage);
        try {
            monitor.await(miss);
        } finally {
            coherence.fetcher().end(miss);
        }
    }
}
