package io.pagewire.net.fabric.engine;

import java.util.Arrays;

/** A binary heap of numbers by time, which allocates nothing for each. */
final class EventHeap {
    private long[] times = new long[64];
    private int[] events = new int[64];
    private int size;

    long firstTime() {
        return size == 0 ? Long.MAX_VALUE : times[0];
    }

    void add(long time, int event) {
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            events = Arrays.copyOf(events, 2 * size);
        }
        int at = size++;
        for (; at > 0 && times[(at - 1) / 2] > time; at = (at - 1) / 2) move((at - 1) / 2, at);
        times[at] = time;
        events[at] = event;
    }

    int remove() {
        int first = events[0];
        size--;
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && times[child + 1] < times[child]) child++;
            if (times[child] >= times[size]) break;
            move(child, at);
            at = child;
        }
        move(size, at);
        return first;
    }

    private void move(int from, int to) {
        times[to] = times[from];
        events[to] = events[from];
    }
}
