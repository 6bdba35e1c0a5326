package io.pagewire.net.fabric.engine;

/** A stack of small numbers that holds each at most once. */
final class WorkList {
    private final int[] stack;
    private final boolean[] listed;
    private int size;

    WorkList(int capacity) {
        stack = new int[capacity];
        listed = new boolean[capacity];
    }

    void add(int item) {
        if (listed[item]) return;
        listed[item] = true;
        stack[size++] = item;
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
