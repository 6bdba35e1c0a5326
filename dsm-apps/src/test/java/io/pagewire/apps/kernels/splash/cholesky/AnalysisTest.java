package io.pagewire.apps.kernels.splash.cholesky;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.apps.kernel.BadInputException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The ordering, the tree, the panels and the schedule. */
@Timeout(120)
class AnalysisTest {
    private static EliminationTree tree(SparseMatrix matrix) {
        return new EliminationTree(matrix, MinimumDegree.positions(matrix, entries -> {}));
    }

    @ParameterizedTest
    @EnumSource
    void predictsExactlyTheFillOfElimination(Pattern pattern) {
        for (int order : new int[] {1, 2, 3, 17, 90, 300}) {
            EliminationTree tree = tree(pattern.matrix(order, 1));
            Panels panels = new Panels(tree, entries -> {});
            assertThat(Arrays.stream(tree.positions()).sorted().toArray())
                    .isEqualTo(IntStream.range(0, order).toArray());

            BitSet[] columns = eliminate(tree.matrix());
            for (int column = 0; column < order; column++) {
                assertThat(tree.count(column)).isEqualTo(columns[column].cardinality() + 1);
                assertThat(tree.parent(column)).isEqualTo(columns[column].nextSetBit(0));
                int[] rows = panels.rows(panels.of(column));
                assertThat(rows).hasSize(panels.height(panels.of(column))).isSorted();
                assertThat(columns[column].stream()).allMatch(row -> Arrays.binarySearch(rows, row) >= 0);
            }
        }
    }

    /** The definition of fill: eliminating a column joins all of its rows to each other. */
    private static BitSet[] eliminate(SparseMatrix matrix) {
        BitSet[] columns = new BitSet[matrix.order()];
        Arrays.setAll(columns, column -> new BitSet());
        for (int column = 0; column < columns.length; column++) {
            BitSet rows = columns[column];
            for (int entry = matrix.start(column); entry < matrix.start(column + 1); entry++) {
                rows.set(matrix.row(entry));
            }
            rows.clear(0, column + 1);
            rows.stream().forEach(row -> columns[row].or(rows));
        }
        return columns;
    }

    /** In their own order the arrow and the tree would fill completely, and quadratic time would show at this size. */
    @ParameterizedTest
    @EnumSource(names = {"DIAGONAL", "CHAIN", "ARROW", "BINARY_TREE", "BLOCKS"})
    void findsTheOrderWithoutFillWhereThereIsOne(Pattern pattern) {
        SparseMatrix matrix = pattern.matrix(200_000, 1);

        assertThat(tree(matrix).factorEntries()).isEqualTo((matrix.nonzeros() + matrix.order()) / 2);
    }

    /** These hubs are just too small to be set aside as dense. */
    @Test
    void putsHubsAfterTheirLeaves() {
        SparseMatrix matrix = Pattern.HUBS.matrix(200_000, 1);

        assertThat(tree(matrix).factorEntries()).isLessThan(2L * matrix.order() + 100);
    }

    @Test
    void fillsAGridFarLessThanItsBandWould() {
        int side = 256;

        assertThat(tree(Pattern.GRID.matrix(side * side, 1)).factorEntries()).isLessThan((long) side * side * side / 7);
    }

    @Test
    void tellsOfFillAsItGoesAndNeverOverstatesIt() {
        SparseMatrix matrix = Pattern.RANDOM.matrix(3000, 1);
        long[] told = {0};
        long entries =
                new EliminationTree(matrix, MinimumDegree.positions(matrix, fill -> told[0] = fill)).factorEntries();

        assertThat(told[0]).isBetween(entries * 3 / 4, entries);
    }

    @Test
    void panelsAreRefusedBeforeTheirRowsAreStored() {
        EliminationTree tree = tree(Pattern.DENSE.matrix(200, 1));

        assertThatThrownBy(() -> new Panels(tree, entries -> {
                    throw new BadInputException(entries + " entries");
                }))
                .hasMessage("20100 entries");
    }

    @Test
    void givesEveryWorkerWholeSubtreesAndAFairShareOfTheFactor() {
        Panels panels = new Panels(tree(Pattern.GRID.matrix(40_000, 1)), entries -> {});
        Schedule schedule = new Schedule(panels, 4);

        for (int panel = 0; panel < panels.count() - 1; panel++) {
            int parent = panels.parent(panel);
            if (!schedule.isTop(parent)) assertThat(schedule.owner(panel)).isEqualTo(schedule.owner(parent));
        }
        DoubleSummaryStatistics shares = IntStream.range(0, 4)
                .mapToDouble(worker -> Arrays.stream(schedule.panelsOf(worker))
                        .mapToDouble(panel -> panels.width(panel) * panels.height(panel))
                        .sum())
                .summaryStatistics();
        assertThat(shares.getMax()).isLessThan(1.5 * shares.getMin());
    }

    @Test
    void handsALongThinTreeOverInFewTasks() {
        Schedule schedule = new Schedule(new Panels(tree(Pattern.CHAIN.matrix(100_000, 1)), entries -> {}), 2);

        assertThat(schedule.tasksFromOthers(0) + schedule.tasksFromOthers(1)).isBetween(1, 100);
    }
}
