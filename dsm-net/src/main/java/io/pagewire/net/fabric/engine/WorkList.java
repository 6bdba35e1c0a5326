package io.pagewire.net.fabric.engine;

/** The routers, or the nodes, that are due a turn now, each at most once; and the alarms of those due one later. */
final class WorkList {
    final EventQueue alarms = new EventQueue();

    private final int[] stack;
    private final boolean[] listed;
    private final long[] alarmAt;
    private int size;

    WorkList(int capacity) {
        stack = new int[capacity];
        listed = new boolean[capacity];
        alarmAt = new long[capacity];
    }

    void add(int item) {
        if (listed[item]) return;
        listed[item] = true;
        stack[size++] = item;
    }

    /** Gives an item a turn at a time or before. After an earlier turn it asks again. */
    void wake(int item, long time, long now) {
        if (time <= now) {
            add(item);
        } else if (alarmAt[item] <= now || alarmAt[item] > time) {
            alarmAt[item] = time;
            alarms.add(time, item);
        }
    }

    void ringAlarms(long now) {
        while (alarms.first == now) add(alarms.remove());
    }

    boolean isEmpty() {
        return size == 0;
    }

    int remove() {
        int item = stack[--size];
        listed[item] = false;
        return item;
    }
}
