package io.pagewire.net.reliable;

import java.util.Arrays;

/** Half-open ranges of stream positions in ascending order. Ranges that touch are merged. */
final class RangeSet {
    private long[] bounds = {};
    private int count;

    int count() {
        return count;
    }

    long start(int index) {
        return bounds[2 * index];
    }

    long end(int index) {
        return bounds[2 * index + 1];
    }

    boolean contains(long start, long end) {
        int after = firstStartingAfter(start);
        return after > 0 && end(after - 1) >= end;
    }

    void add(long start, long end) {
        int after = firstStartingAfter(end);
        int first = after;
        while (first > 0 && end(first - 1) >= start) first--;
        boolean touches = first < after;
        long mergedStart = touches ? Math.min(start, start(first)) : start;
        long mergedEnd = touches ? Math.max(end, end(after - 1)) : end;
        moveTail(after, first + 1);
        bounds[2 * first] = mergedStart;
        bounds[2 * first + 1] = mergedEnd;
    }

    void removeFirst() {
        moveTail(1, 0);
    }

    /** Most ranges extend the last one, so the search runs backwards. */
    private int firstStartingAfter(long position) {
        int index = count;
        while (index > 0 && start(index - 1) > position) index--;
        return index;
    }

    private void moveTail(int from, int to) {
        int moved = count - from;
        count = to + moved;
        if (2 * count > bounds.length) bounds = Arrays.copyOf(bounds, 4 * count);
        System.arraycopy(bounds, 2 * from, bounds, 2 * to, 2 * moved);
    }
}
