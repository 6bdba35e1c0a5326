package io.pagewire.net.sim;

import java.util.ArrayList;
import java.util.List;

/** The virtual clock, the events to come in a heap that can move and cancel them, and a hash of those past. */
final class Timeline {
    private final List<Event> heap = new ArrayList<>();
    private long nowNs;
    private long scheduledCount;
    private long fingerprint;

    long nowNs() {
        return nowNs;
    }

    /** Returns the time after a delay, or the end of time if that comes first. */
    long afterNs(long delayNs) {
        return nowNs + Math.min(delayNs, Long.MAX_VALUE - nowNs);
    }

    /** Sets the event's time, in place of any that it had. What would happen at the end of time never does. */
    void schedule(Event event, long delayNs) {
        cancel(event);
        event.timeNs = afterNs(delayNs);
        if (event.timeNs == Long.MAX_VALUE) return;
        event.number = scheduledCount++;
        heap.add(event);
        settle(event, heap.size() - 1);
    }

    /** Like {@link #schedule}, but never puts the event off. */
    void hasten(Event event, long delayNs) {
        if (!event.isScheduled() || afterNs(delayNs) < event.timeNs) schedule(event, delayNs);
    }

    void cancel(Event event) {
        if (!event.isScheduled()) return;
        Event last = heap.remove(heap.size() - 1);
        if (event.heapIndex < heap.size()) settle(last, event.heapIndex);
        event.heapIndex = Event.UNSCHEDULED;
    }

    boolean isEmpty() {
        return heap.isEmpty();
    }

    long nextTimeNs() {
        return heap.get(0).timeNs;
    }

    /** Moves the clock on if that passes no event, and returns whether it did. */
    boolean skipTo(long timeNs) {
        if (timeNs >= (isEmpty() ? Long.MAX_VALUE : nextTimeNs())) return false;
        nowNs = Math.max(nowNs, timeNs);
        return true;
    }

    void runNext() {
        Event event = heap.get(0);
        cancel(event);
        nowNs = event.timeNs;
        mix(nowNs);
        mix(event.number);
        event.action.run();
    }

    void mix(long value) {
        fingerprint = (Long.rotateLeft(fingerprint, 23) ^ value) * 0x9E3779B97F4A7C15L;
    }

    long fingerprint() {
        return fingerprint;
    }

    /** Puts the event into the heap, starting from a free index. */
    private void settle(Event event, int freeIndex) {
        int index = freeIndex;
        while (index > 0 && event.isBefore(heap.get((index - 1) / 2))) index = moveTo(index, (index - 1) / 2);
        for (int child = 2 * index + 1; child < heap.size(); child = 2 * index + 1) {
            if (child + 1 < heap.size() && heap.get(child + 1).isBefore(heap.get(child))) child++;
            if (!heap.get(child).isBefore(event)) break;
            index = moveTo(index, child);
        }
        put(index, event);
    }

    private int moveTo(int to, int from) {
        put(to, heap.get(from));
        return from;
    }

    private void put(int index, Event event) {
        heap.set(index, event);
        event.heapIndex = index;
    }
}
