package io.pagewire.apps.kernels.treadmarks.quicksort;

/**
 * Lomuto's partition around the median of three keys. It swaps at every step and only counts by the comparison,
 * since a branch on random keys is mispredicted half of the time. No key is negative.
 */
final class Partition {
    private Partition() {}

    /** Returns the pivot's index. The keys before it are smaller, and those after it are not. */
    static int of(int[] keys, int from, int to) {
        int last = to - 1;
        int middle = (from + last) >>> 1;
        int chosen = median(from, keys[from], middle, keys[middle], last, keys[last]);
        int pivot = keys[chosen];
        keys[chosen] = keys[last];
        int smaller = from;
        for (int i = from; i < last; i++) {
            int key = keys[i];
            keys[i] = keys[smaller];
            keys[smaller] = key;
            smaller += oneIfLess(key, pivot);
        }
        keys[last] = keys[smaller];
        keys[smaller] = pivot;
        return smaller;
    }

    /** Returns the index whose key lies between the other two. */
    private static int median(int a, int keyA, int b, int keyB, int c, int keyC) {
        if ((keyA < keyB) == (keyB < keyC)) return b;
        return (keyA < keyB) == (keyA < keyC) ? c : a;
    }

    private static int oneIfLess(int key, int pivot) {
        return (key - pivot) >>> 31;
    }
}
