package io.pagewire.net.fabric.engine;

import java.util.Arrays;

/**
 * The events to come, and the routers and nodes that have work now.
 *
 * <p>Nearly all events of one kind have the same delay, so each kind has a plain queue that is in order by itself.
 * Only an event that would break that order goes to a heap.
 */
final class Timeline {
    /** A flit comes into a virtual channel from a router, or from a node. */
    static final int ARRIVAL = 0;

    static final int INJECTION = 1;
    /** A credit is back from a router's virtual channel, or from a node's. */
    static final int CREDIT = 2;

    static final int NODE_CREDIT = 3;
    /** The head of a virtual channel has been routed, or has been allocated the next one. */
    static final int ROUTED = 4;

    static final int ALLOCATED = 5;
    /** The tail of a packet is in a node. */
    static final int DELIVERY = 6;
    /** A router, or a node, may be able to send again. */
    static final int ROUTER = 7;

    static final int NODE = 8;

    private static final int KINDS = 9;
    private static final int KIND_BITS = 4;

    /** Is told of events. */
    interface Handler {
        void on(int kind, int subject);
    }

    final WorkList routers;
    final WorkList nodes;
    long now;

    private final Queue[] queues = new Queue[KINDS];
    /** The time at the front of each queue. */
    private final long[] fronts = new long[KINDS];

    private final EventHeap strays = new EventHeap();
    private final long[] routerAlarms;
    private final long[] nodeAlarms;

    Timeline(int routers, int nodes) {
        this.routers = new WorkList(routers);
        this.nodes = new WorkList(nodes);
        routerAlarms = new long[routers];
        nodeAlarms = new long[nodes];
        Arrays.setAll(queues, kind -> new Queue());
        Arrays.fill(fronts, Long.MAX_VALUE);
    }

    void add(int kind, long time, int subject) {
        Queue queue = queues[kind];
        if (queue.head == queue.tail) {
            fronts[kind] = time;
        } else if (time < queue.last) {
            strays.add(time, subject << KIND_BITS | kind);
            return;
        }
        queue.add(time, subject);
    }

    /** Gives a router a turn at a time or before. After an earlier turn it asks again. */
    void wakeRouter(int router, long time) {
        wake(ROUTER, routers, routerAlarms, router, time);
    }

    void wakeNode(int node, long time) {
        wake(NODE, nodes, nodeAlarms, node, time);
    }

    private void wake(int kind, WorkList list, long[] alarms, int subject, long time) {
        if (time <= now) {
            list.add(subject);
        } else if (alarms[subject] <= now || alarms[subject] > time) {
            alarms[subject] = time;
            add(kind, time, subject);
        }
    }

    long next() {
        long next = strays.firstTime();
        for (long front : fronts) next = Math.min(next, front);
        return next;
    }

    /** Hands over the events that are due now. */
    void drain(Handler handler) {
        while (strays.firstTime() == now) {
            int event = strays.remove();
            handler.on(event & ((1 << KIND_BITS) - 1), event >>> KIND_BITS);
        }
        for (int kind = 0; kind < KINDS; kind++) {
            Queue queue = queues[kind];
            while (fronts[kind] == now) {
                int subject = queue.subjects[queue.head];
                queue.head = (queue.head + 1) & (queue.times.length - 1);
                fronts[kind] = queue.head == queue.tail ? Long.MAX_VALUE : queue.times[queue.head];
                handler.on(kind, subject);
            }
        }
    }

    /** A ring that grows. */
    private static final class Queue {
        long[] times = new long[64];
        int[] subjects = new int[64];
        int head;
        int tail;
        long last;

        void add(long time, int subject) {
            times[tail] = time;
            subjects[tail] = subject;
            last = time;
            tail = (tail + 1) & (times.length - 1);
            if (tail == head) grow();
        }

        private void grow() {
            int length = times.length;
            times = Arrays.copyOf(times, 2 * length);
            subjects = Arrays.copyOf(subjects, 2 * length);
            System.arraycopy(times, 0, times, length, tail);
            System.arraycopy(subjects, 0, subjects, length, tail);
            tail += length;
        }
    }
}
