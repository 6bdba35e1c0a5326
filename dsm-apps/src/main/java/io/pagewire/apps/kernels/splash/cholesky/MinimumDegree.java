package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * Orders a matrix for little fill, by Amestoy, Davis and Duff's approximate minimum degree.
 *
 * <p>Eliminating a variable joins its neighbours into a clique. The clique is kept as an <em>element</em>, a list of
 * its members under the variable's number, so the graph never grows. Variables with the same neighbours merge into one
 * of greater weight.
 */
final class MinimumDegree {
    private static final int NONE = -1;
    private static final int[] EMPTY = {};

    /** Rows with more entries than this times the order's root go last. They would blur every other row's degree. */
    private static final int DENSE = 10;

    /**
     * Being in a clique earns a variable a scan of this many entries of its lists for each member. A hub that meets
     * many small cliques has to save up, and keeps a cruder degree meanwhile; scanning it each time would be quadratic.
     */
    private static final int SCANS_PER_MEMBER = 16;

    // A variable's neighbours that no element covers, and its elements. Both may list some that have gone.
    private final int[][] neighbours;
    private final int[] neighbourCounts;
    private final int[][] elements;
    private final int[] elementCounts;

    /** The number of rows that a variable stands for, or 0 once it has gone. */
    private final int[] weights;

    /** Those rows, as a ring. */
    private final int[] nextMerged;

    // An element's members, and their total weight, which is 0 once another element has absorbed it.
    private final int[][] members;
    private final int[] elementWeights;

    // About the current pivot: its clique, what it has met, and the weight of their neighbours outside the clique.
    private final int[] clique;
    private int cliqueSize;
    private final int[] metBy;
    private final int[] outside;
    private final long[] savedScans;

    // For finding variables with the same neighbours.
    private final int[] hashes;
    private final int[] buckets;
    private final int[] nextInBucket;
    private final long[] marks;
    private long mark;

    private final DegreeLists lists;
    private final int[] positions;
    private int eliminated;
    private int sparseRows;

    private MinimumDegree(int[][] graph) {
        int order = graph.length;
        neighbours = graph;
        neighbourCounts = Arrays.stream(graph).mapToInt(row -> row.length).toArray();
        elements = new int[order][];
        elementCounts = new int[order];
        weights = new int[order];
        nextMerged = new int[order];
        members = new int[order][];
        elementWeights = new int[order];
        clique = new int[order];
        metBy = new int[order];
        outside = new int[order];
        savedScans = new long[order];
        hashes = new int[order];
        buckets = new int[order];
        nextInBucket = new int[order];
        marks = new long[order];
        lists = new DegreeLists(order);
        positions = new int[order];
        Arrays.fill(elements, EMPTY);
        Arrays.fill(metBy, NONE);
        Arrays.fill(buckets, NONE);
        Arrays.setAll(nextMerged, row -> row);
    }

    /**
     * Returns each row's place in the order of elimination.
     *
     * @param fillCheck is told a number of entries that the factor will at least have, whenever that has grown by a
     *     quarter. It may throw, which spares a hopeless matrix the rest of the ordering.
     */
    static int[] positions(SparseMatrix matrix, LongConsumer fillCheck) {
        return new MinimumDegree(matrix.neighbours()).run(fillCheck);
    }

    private int[] run(LongConsumer fillCheck) {
        listSparseRows();
        long entries = 0;
        long checked = 0;
        while (eliminated < sparseRows) {
            int before = eliminated;
            long degree = eliminate(lists.removeLowest());
            long columns = (long) eliminated - before;
            entries += columns * degree + columns * (columns + 1) / 2;
            long certain = entries + degree * (degree + 1) / 2;
            if (certain > checked + checked / 4) {
                fillCheck.accept(certain);
                checked = certain;
            }
        }
        return positions;
    }

    private void listSparseRows() {
        int order = positions.length;
        double limit = DENSE * Math.sqrt(order);
        sparseRows = order;
        for (int row = order - 1; row >= 0; row--) {
            if (neighbourCounts[row] > limit) positions[row] = --sparseRows;
            else weights[row] = 1;
        }
        for (int row = 0; row < order; row++) {
            if (weights[row] == 0) continue;
            int degree = 0;
            for (int neighbour : neighbours[row]) degree += weights[neighbour];
            lists.add(row, degree);
        }
    }

    /** Turns a variable into an element, and returns that element's weight. */
    private int eliminate(int pivot) {
        number(pivot);
        gatherClique(pivot);
        for (int i = 0; i < cliqueSize; i++) {
            savedScans[clique[i]] += (long) SCANS_PER_MEMBER * cliqueSize;
            if (canScan(clique[i])) measureElements(clique[i], pivot);
        }
        for (int i = 0; i < cliqueSize; i++) {
            if (canScan(clique[i])) prune(clique[i], pivot);
            else addElement(clique[i], pivot, sparseRows);
        }
        for (int i = 0; i < cliqueSize; i++) mergeBucket(bucket(clique[i]));
        int count = 0;
        int weight = 0;
        for (int i = 0; i < cliqueSize; i++) {
            weight += weights[clique[i]];
            if (weights[clique[i]] > 0) clique[count++] = clique[i];
        }
        members[pivot] = Arrays.copyOf(clique, count);
        elementWeights[pivot] = weight;
        for (int variable : members[pivot]) {
            int reach = Math.min(lists.degree(variable), outside[variable]) + weight;
            lists.add(variable, Math.min(reach, sparseRows - eliminated) - weights[variable]);
        }
        return weight;
    }

    /** Gives a variable's rows the next places in the order. */
    private void number(int variable) {
        int row = variable;
        for (int i = 0; i < weights[variable]; i++) {
            positions[row] = eliminated++;
            row = nextMerged[row];
        }
        weights[variable] = 0;
    }

    private void gatherClique(int pivot) {
        cliqueSize = 0;
        for (int i = 0; i < neighbourCounts[pivot]; i++) join(neighbours[pivot][i], pivot);
        for (int i = 0; i < elementCounts[pivot]; i++) {
            int element = elements[pivot][i];
            for (int member : members[element]) join(member, pivot);
            absorb(element);
        }
    }

    private void join(int variable, int pivot) {
        if (weights[variable] == 0 || metBy[variable] == pivot) return;
        metBy[variable] = pivot;
        clique[cliqueSize++] = variable;
        lists.remove(variable);
    }

    private void absorb(int element) {
        members[element] = EMPTY;
        elementWeights[element] = 0;
    }

    private boolean canScan(int variable) {
        return savedScans[variable] >= neighbourCounts[variable] + elementCounts[variable];
    }

    /** Once all of the clique has come through here, each element knows how much of it lies outside the clique. */
    private void measureElements(int variable, int pivot) {
        for (int i = 0; i < elementCounts[variable]; i++) {
            int element = elements[variable][i];
            if (metBy[element] != pivot) {
                metBy[element] = pivot;
                outside[element] = elementWeights[element];
            }
            outside[element] -= weights[variable];
        }
    }

    /** Replaces all that the clique covers by the pivot. A variable with nothing else goes with the pivot, for free. */
    private void prune(int variable, int pivot) {
        savedScans[variable] = 0;
        long beyond = 0;
        int hash = 0;
        int count = 0;
        for (int i = 0; i < neighbourCounts[variable]; i++) {
            int neighbour = neighbours[variable][i];
            if (weights[neighbour] == 0 || metBy[neighbour] == pivot) continue;
            neighbours[variable][count++] = neighbour;
            beyond += weights[neighbour];
            hash += scramble(neighbour);
        }
        neighbourCounts[variable] = count;
        count = 0;
        for (int i = 0; i < elementCounts[variable]; i++) {
            int element = elements[variable][i];
            if (outside[element] <= 0) {
                absorb(element);
                continue;
            }
            elements[variable][count++] = element;
            beyond += outside[element];
            hash += scramble(element);
        }
        if (beyond == 0) {
            number(variable);
            return;
        }
        elementCounts[variable] = count;
        addElement(variable, pivot, (int) Math.min(beyond, sparseRows));
        hashes[variable] = hash;
        nextInBucket[variable] = buckets[bucket(variable)];
        buckets[bucket(variable)] = variable;
    }

    private void addElement(int variable, int pivot, int weightOutside) {
        int count = elementCounts[variable]++;
        if (count == elements[variable].length) elements[variable] = Arrays.copyOf(elements[variable], 2 * count + 2);
        elements[variable][count] = pivot;
        outside[variable] = weightOutside;
    }

    /** Plain sums of neighbours would often collide on a grid. */
    private static int scramble(int number) {
        int product = number * 0x9E3779B9;
        return product ^ (product >>> 15);
    }

    private int bucket(int variable) {
        return (hashes[variable] >>> 1) % buckets.length;
    }

    /** Merges the variables in a bucket that have the same neighbours, and empties it. */
    private void mergeBucket(int bucket) {
        for (int kept = buckets[bucket]; kept != NONE; kept = nextInBucket[kept]) {
            if (weights[kept] == 0) continue;
            for (int other = nextInBucket[kept]; other != NONE; other = nextInBucket[other]) {
                if (weights[other] == 0 || !areAlike(kept, other)) continue;
                weights[kept] += weights[other];
                weights[other] = 0;
                int afterKept = nextMerged[kept];
                nextMerged[kept] = nextMerged[other];
                nextMerged[other] = afterKept;
            }
        }
        buckets[bucket] = NONE;
    }

    private boolean areAlike(int a, int b) {
        return hashes[a] == hashes[b]
                && areSameSet(elements[a], elementCounts[a], elements[b], elementCounts[b])
                && areSameSet(neighbours[a], neighbourCounts[a], neighbours[b], neighbourCounts[b]);
    }

    private boolean areSameSet(int[] a, int countA, int[] b, int countB) {
        if (countA != countB) return false;
        mark++;
        for (int i = 0; i < countA; i++) marks[a[i]] = mark;
        for (int i = 0; i < countB; i++) {
            if (marks[b[i]] != mark) return false;
        }
        return true;
    }
}
