package io.pagewire.apps.kernels.treadmarks.quicksort;

import java.util.Arrays;

/** How a part below the threshold is sorted. That decides how much computing goes with each key that travels. */
enum LocalSort {
    LIBRARY {
        @Override
        void sort(int[] keys, int from, int to) {
            Arrays.sort(keys, from, to);
        }
    },
    BUBBLE {
        @Override
        void sort(int[] keys, int from, int to) {
            for (int end = to - 1; end > from; end--) {
                for (int at = from; at < end; at++) {
                    int left = keys[at];
                    int right = keys[at + 1];
                    if (left > right) {
                        keys[at] = right;
                        keys[at + 1] = left;
                    }
                }
            }
        }
    };

    abstract void sort(int[] keys, int from, int to);
}
