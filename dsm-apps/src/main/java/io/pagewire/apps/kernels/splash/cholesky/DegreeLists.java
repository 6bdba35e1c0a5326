package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;

/** The variables that await elimination, in one doubly linked list for each degree. */
final class DegreeLists {
    private static final int NONE = -1;

    private final int[] heads;
    private final int[] next;
    private final int[] previous;
    private final int[] degrees;
    private int lowest;

    DegreeLists(int variables) {
        heads = new int[variables];
        next = new int[variables];
        previous = new int[variables];
        degrees = new int[variables];
        Arrays.fill(heads, NONE);
    }

    /** Returns the degree with which a variable was last added. */
    int degree(int variable) {
        return degrees[variable];
    }

    void add(int variable, int degree) {
        degrees[variable] = degree;
        previous[variable] = NONE;
        next[variable] = heads[degree];
        if (heads[degree] != NONE) previous[heads[degree]] = variable;
        heads[degree] = variable;
        lowest = Math.min(lowest, degree);
    }

    void remove(int variable) {
        if (next[variable] != NONE) previous[next[variable]] = previous[variable];
        if (previous[variable] != NONE) next[previous[variable]] = next[variable];
        else heads[degrees[variable]] = next[variable];
    }

    /** There must be one. */
    int removeLowest() {
        while (heads[lowest] == NONE) lowest++;
        int variable = heads[lowest];
        remove(variable);
        return variable;
    }
}
