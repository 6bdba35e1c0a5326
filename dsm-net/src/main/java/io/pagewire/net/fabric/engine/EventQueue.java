package io.pagewire.net.fabric.engine;

import java.util.Arrays;

/**
 * Events of one kind, each a number with a time. Nearly all have the same delay, and so come in order and go through
 * a ring. Only one that would break that order goes to a heap.
 */
final class EventQueue {
    /** The time of the first event, or {@link Long#MAX_VALUE}. */
    long first = Long.MAX_VALUE;

    private final EventHeap strays = new EventHeap();
    /** Pairs of a time and a subject. The pair at the tail has the end of time, which saves a test for emptiness. */
    private long[] ring = new long[128];

    private int head;
    private int tail;
    private long last;

    EventQueue() {
        ring[0] = Long.MAX_VALUE;
    }

    void add(long time, int subject) {
        first = Math.min(first, time);
        if (time < last && head != tail) {
            strays.add(time, subject);
            return;
        }
        last = time;
        ring[tail] = time;
        ring[tail + 1] = subject;
        tail = (tail + 2) & (ring.length - 1);
        if (tail == head) grow();
        ring[tail] = Long.MAX_VALUE;
    }

    int remove() {
        int subject;
        if (ring[head] == first) {
            subject = (int) ring[head + 1];
            head = (head + 2) & (ring.length - 1);
        } else {
            subject = strays.remove();
        }
        first = Math.min(ring[head], strays.firstTime());
        return subject;
    }

    private void grow() {
        int length = ring.length;
        ring = Arrays.copyOf(ring, 2 * length);
        System.arraycopy(ring, 0, ring, length, tail);
        tail += length;
    }
}
