package io.pagewire.apps.kernels.splash.cholesky;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernels.input.Text;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A file's entries, in any order and either triangle. It adds up those in the same place, as finite-element assembly
 * means them, and refuses what is plainly not symmetric positive definite.
 */
final class Entries {
    static final String NOT_DEFINITE = "the matrix is not positive definite: ";

    /** Mirror images may differ by rounding: by this share of the geometric mean of their diagonal entries. */
    private static final double ASYMMETRY = 1e-13;

    private static final int FIRST_CAPACITY = 1024;

    private final Text sizeLine;
    private final int order;
    private final boolean isGeneral;

    // These grow with what the file holds, whatever it declares.
    private int[] rows = new int[FIRST_CAPACITY];
    private int[] columns = new int[FIRST_CAPACITY];
    private int[] lines = new int[FIRST_CAPACITY];
    private double[] values = new double[FIRST_CAPACITY];
    private int count;
    private int summed;

    /** The total of the entries in one place, and the line of the last one, or 0 if there is none. */
    private final class Sum {
        private double value;
        private int line;

        void add(int entry) {
            if (line != 0) summed++;
            value += values[entry];
            line = lines[entry];
            if (Double.isInfinite(value)) throw error(line, "the sum of the entries in this place is too large");
        }
    }

    Entries(Text sizeLine, int order, boolean isGeneral) {
        this.sizeLine = sizeLine;
        this.order = order;
        this.isGeneral = isGeneral;
    }

    void add(int row, int column, double value, int line) {
        if (count == rows.length) {
            rows = Arrays.copyOf(rows, 2 * count);
            columns = Arrays.copyOf(columns, 2 * count);
            lines = Arrays.copyOf(lines, 2 * count);
            values = Arrays.copyOf(values, 2 * count);
        }
        rows[count] = row;
        columns[count] = column;
        lines[count] = line;
        values[count++] = value;
    }

    /** Returns the same matrix for any order of the entries, without those that are zero. */
    Problem assemble() {
        int[] diagonalLines = new int[order];
        SparseMatrix matrix = withOffDiagonal(diagonal(diagonalLines));
        Path file = sizeLine.file();
        return new Problem(file.toString(), matrix, summed, row -> new Text(file, diagonalLines[row], "").place());
    }

    private double[] diagonal(int[] diagonalLines) {
        Sum[] sums = new Sum[order];
        Arrays.setAll(sums, row -> new Sum());
        for (int entry = 0; entry < count; entry++) {
            if (rows[entry] == columns[entry]) sums[rows[entry]].add(entry);
        }
        for (int row = 0; row < order; row++) {
            Sum sum = sums[row];
            if (sum.line == 0) throw sizeLine.error(NOT_DEFINITE + "diagonal entry " + at(row, row) + " is missing");
            if (sum.value <= 0) {
                throw error(sum.line, NOT_DEFINITE + "diagonal entry " + at(row, row) + " is " + sum.value);
            }
            diagonalLines[row] = sum.line;
        }
        return Arrays.stream(sums).mapToDouble(sum -> sum.value).toArray();
    }

    private SparseMatrix withOffDiagonal(double[] diagonal) {
        int[] byRow = new Groups(order, count, this::lowerRow).items();
        Groups byColumn = new Groups(order, count, i -> Math.min(rows[byRow[i]], columns[byRow[i]]));
        int[] sorted = Arrays.stream(byColumn.items()).map(i -> byRow[i]).toArray();
        int[] starts = new int[order + 1];
        int[] keptRows = new int[count];
        double[] keptValues = new double[count];
        int kept = 0;
        int next = 0;
        for (int column = 0; column < order; column++) {
            int end = byColumn.starts()[column + 1];
            while (next < end) {
                int row = lowerRow(sorted[next]);
                int first = next;
                while (next < end && lowerRow(sorted[next]) == row) next++;
                if (row == column) continue;
                keptRows[kept] = row;
                keptValues[kept] = merge(sorted, first, next, Math.sqrt(diagonal[row]) * Math.sqrt(diagonal[column]));
                if (keptValues[kept] != 0) kept++;
            }
            starts[column + 1] = kept;
        }
        return new SparseMatrix(diagonal, starts, Arrays.copyOf(keptRows, kept), Arrays.copyOf(keptValues, kept));
    }

    /** Returns the row of whichever of an entry and its mirror image is in the lower triangle. */
    private int lowerRow(int entry) {
        return Math.max(rows[entry], columns[entry]);
    }

    /**
     * Returns the one value that the entries in a place and in its mirror image stand for.
     *
     * @param scale the geometric mean of the diagonal entries in their row and column
     */
    private double merge(int[] sorted, int from, int to, double scale) {
        int row = rows[sorted[to - 1]];
        int column = columns[sorted[to - 1]];
        Sum here = new Sum();
        Sum mirror = new Sum();
        for (int i = from; i < to; i++) {
            Sum sum = rows[sorted[i]] == row ? here : mirror;
            sum.add(sorted[i]);
        }
        if (!isGeneral && mirror.line != 0) {
            throw error(
                    here.line,
                    at(row, column) + " mirrors the entry on line " + mirror.line
                            + ", and might repeat it or add to it;"
                            + " list one triangle, or change the banner's symmetric to general");
        }
        if (isGeneral && Math.abs(here.value - mirror.value) > ASYMMETRY * scale) {
            String other = mirror.line == 0
                    ? "missing; if the file lists one triangle, change the banner's general to symmetric"
                    : mirror.value + " on line " + mirror.line;
            throw error(
                    here.line,
                    "the matrix is not symmetric: " + at(row, column) + " is " + here.value
                            + ", but its mirror image is " + other);
        }
        double value = isGeneral ? here.value + (mirror.value - here.value) / 2 : here.value;
        if (Math.abs(value) > scale) {
            throw error(
                    here.line,
                    NOT_DEFINITE + at(row, column) + " is " + value + ", whose square exceeds the product of "
                            + at(row, row) + " and " + at(column, column));
        }
        return value;
    }

    private static String at(int row, int column) {
        return "(" + (row + 1) + ", " + (column + 1) + ")";
    }

    private BadInputException error(int line, String cause) {
        return new Text(sizeLine.file(), line, "").error(cause);
    }
}
