package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The numbers from 0 up to a count, grouped by a key with a stable counting sort. */
final class Groups {
    private final int[] starts;
    private final int[] items;

    Groups(int keys, int count, IntUnaryOperator keyOf) {
        starts = new int[keys + 1];
        items = new int[count];
        for (int item = 0; item < count; item++) starts[keyOf.applyAsInt(item)]++;
        for (int key = 0; key < keys; key++) starts[key + 1] += starts[key];
        for (int item = count - 1; item >= 0; item--) items[--starts[keyOf.applyAsInt(item)]] = item;
    }

    /** Returns where each key's group begins in {@link #items}, and then where the last one ends. */
    int[] starts() {
        return starts;
    }

    int[] items() {
        return items;
    }

    int[] of(int key) {
        return Arrays.copyOfRange(items, starts[key], starts[key + 1]);
    }
}
