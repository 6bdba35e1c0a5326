package io.pagewire.apps.kernels.treadmarks.quicksort;

/** The keys from one index up to, but not including, another. */
record Part(int from, int to) {
    static final int ENCODED_LENGTH = 2;

    static Part decode(long[] task) {
        return new Part((int) task[1], (int) (task[1] - task[0]));
    }

    /** The first word makes the longest part leave the queue first. */
    long[] encode() {
        return new long[] {-length(), from};
    }

    int length() {
        return to - from;
    }

    Part shorterSide(int pivot) {
        return side(pivot, isInFirstHalf(pivot));
    }

    Part longerSide(int pivot) {
        return side(pivot, !isInFirstHalf(pivot));
    }

    private boolean isInFirstHalf(int index) {
        return index - from < to - index;
    }

    private Part side(int pivot, boolean left) {
        return left ? new Part(from, pivot) : new Part(pivot + 1, to);
    }
}
