package io.pagewire.coherence;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.collections.LongArrayList;

/**
 * The releasing half of scope consistency: records which pages are written while each scope lock is held. A write by
 * any thread of this node counts for every scope that is open here, which covers nesting, and threads that a holder
 * starts.
 */
public final class Scopes {
    private static final int MAX_UNPUBLISHED = 4096;

    private record Place(long scope, Chunk chunk) {}

    private final PageTable table;
    private final LongArrayList open = new LongArrayList();
    private final Map<Place, Long> written = new LinkedHashMap<>();
    private final List<Map.Entry<Place, Long>> closing = new ArrayList<>();
    private boolean inUse;

    Scopes(PageTable table) {
        this.table = table;
    }

    public void enter(long scope) {
        if (!inUse) {
            inUse = true;
            // Even an unshared own page counts: another node may still be deferring the notice that ended its copy.
            table.dirty.reportAllTo(this::onWritten);
            table.regions.values().forEach(region -> region.chunks.forEach(table.dirty::watch));
        }
        table.dirty.collectAll();
        open.addLong(scope);
    }

    public void exit(long scope) {
        table.dirty.collectAll();
        open.fastUnorderedRemoveLong(scope);
    }

    /** Returns whether so much has been recorded that an interval should be closed just to be rid of it. */
    boolean isFull() {
        return written.size() > MAX_UNPUBLISHED;
    }

    /** Sets aside what the interval now being closed will report. Later writes may have their notices in the next. */
    void beginInterval() {
        if (written.isEmpty()) return;
        written.forEach((place, pages) -> closing.add(Map.entry(place, pages)));
        written.clear();
    }

    void writeInterval(NoticeWriter notices) {
        for (int i = 0; i < closing.size(); i++) {
            Place place = closing.get(i).getKey();
            if (!place.chunk.region.isFreed()) {
                notices.addScope(place.scope, place.chunk, closing.get(i).getValue());
            }
        }
        closing.clear();
    }

    private void onWritten(Chunk chunk, long pages) {
        for (int i = 0; i < open.size(); i++) written.merge(new Place(open.getLong(i), chunk), pages, (a, b) -> a | b);
    }
}
