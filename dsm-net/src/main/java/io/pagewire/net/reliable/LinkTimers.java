package io.pagewire.net.reliable;

import java.util.ArrayList;
import java.util.List;

/**
 * The links that have a timer running, in a heap by deadline. A timer that is put off keeps its place, since that
 * happens with every message, and its link is then visited once too early.
 */
final class LinkTimers {
    static final int ABSENT = -1;

    private final List<Link> heap = new ArrayList<>();

    /** Has the link come up no later than this. */
    void watch(Link link, long deadlineNs) {
        if (link.timerIndex == ABSENT) {
            link.timerIndex = heap.size();
            heap.add(link);
        } else if (deadlineNs - link.timerDeadlineNs >= 0) {
            return;
        }
        link.timerDeadlineNs = deadlineNs;
        raise(link, link.timerIndex);
    }

    int size() {
        return heap.size();
    }

    Link get(int index) {
        return heap.get(index);
    }

    /** Returns the time until the first link comes up. */
    long delayNs(long nowNs) {
        return heap.isEmpty() ? Long.MAX_VALUE : heap.get(0).timerDeadlineNs - nowNs;
    }

    /** The hole that the first link leaves sinks to a leaf, and the last link rises from there. */
    Link takeFirst() {
        Link first = heap.get(0);
        int last = heap.size() - 1;
        int hole = 0;
        for (int child = 1; child < last; child = 2 * hole + 1) {
            int earlier = child + 1 < last && isBefore(heap.get(child + 1), heap.get(child)) ? child + 1 : child;
            place(heap.get(earlier), hole);
            hole = earlier;
        }
        Link moved = heap.remove(last);
        if (last > 0) raise(moved, hole);
        first.timerIndex = ABSENT;
        return first;
    }

    private void raise(Link link, int from) {
        int hole = from;
        for (; hole > 0 && isBefore(link, heap.get((hole - 1) / 2)); hole = (hole - 1) / 2) {
            place(heap.get((hole - 1) / 2), hole);
        }
        place(link, hole);
    }

    private void place(Link link, int index) {
        heap.set(index, link);
        link.timerIndex = index;
    }

    private static boolean isBefore(Link one, Link other) {
        return one.timerDeadlineNs - other.timerDeadlineNs < 0;
    }
}
