package io.pagewire.apps.kernels.nas;

import io.pagewire.Range;
import io.pagewire.apps.kernel.RandomStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A band of rows of CG's matrix, which is a weighted sum of the outer products of sparse random vectors. */
final class SparseRows {
    /** The weights fall from 1 towards this, which is also added to the diagonal. */
    private static final double CONDITION = 0.1;

    private static final double OWN_ENTRY = 0.5;

    /** What one outer product adds to one row: a multiple of its vector. */
    private record Term(double factor, Map<Integer, Double> vector) {}

    private final int[][] columns;
    private final double[][] values;

    SparseRows(CgProblem problem, Range rows) {
        List<List<Term>> terms = terms(problem, rows);
        columns = new int[terms.size()][];
        values = new double[terms.size()][];
        double[] dense = new double[problem.order()];
        BitSet used = new BitSet(problem.order());
        for (int row = 0; row < terms.size(); row++) {
            for (Term term : terms.get(row)) {
                term.vector().forEach((column, value) -> {
                    dense[column] += term.factor() * value;
                    used.set(column);
                });
            }
            dense[(int) rows.from() + row] += CONDITION - problem.shift();
            columns[row] = used.stream().toArray();
            values[row] = Arrays.stream(columns[row])
                    .mapToDouble(column -> dense[column])
                    .toArray();
            for (int column : columns[row]) dense[column] = 0;
            used.clear();
        }
    }

    /** Vectors use up varying numbers of draws, so every band replays the whole stream. */
    private static List<List<Term>> terms(CgProblem problem, Range rows) {
        List<List<Term>> terms = new ArrayList<>();
        for (long row = 0; row < rows.length(); row++) terms.add(new ArrayList<>());
        RandomStream random = RandomStream.after(1);
        double ratio = StrictMath.pow(CONDITION, 1.0 / problem.order());
        double weight = 1;
        for (int i = 0; i < problem.order(); i++) {
            Map<Integer, Double> vector = drawVector(problem, random);
            vector.put(i, OWN_ENTRY);
            for (Map.Entry<Integer, Double> entry : vector.entrySet()) {
                int row = entry.getKey() - (int) rows.from();
                if (row >= 0 && row < terms.size()) terms.get(row).add(new Term(weight * entry.getValue(), vector));
            }
            weight *= ratio;
        }
        return terms;
    }

    private static Map<Integer, Double> drawVector(CgProblem problem, RandomStream random) {
        int powerOfTwo = Integer.highestOneBit(2 * problem.order() - 1);
        Map<Integer, Double> vector = new HashMap<>();
        while (vector.size() < problem.draws()) {
            double value = random.next();
            int position = random.nextInt(powerOfTwo);
            if (position < problem.order()) vector.putIfAbsent(position, value);
        }
        return vector;
    }

    int count() {
        return columns.length;
    }

    /** Multiplies these rows by a whole vector. */
    void multiply(double[] vector, double[] product) {
        for (int row = 0; row < product.length; row++) product[row] = dot(columns[row], values[row], vector);
    }

    private static double dot(int[] columns, double[] values, double[] vector) {
        double sum = 0;
        for (int i = 0; i < columns.length; i++) sum += values[i] * vector[columns[i]];
        return sum;
    }
}
