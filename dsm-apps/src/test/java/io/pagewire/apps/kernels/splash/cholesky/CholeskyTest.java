package io.pagewire.apps.kernels.splash.cholesky;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.LocalCluster;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The whole kernel on a cluster. */
class CholeskyTest extends KernelContract {
    /** Tests run in the module's folder. */
    private static final Path REPOSITORY = Path.of("..");

    @TempDir
    private Path folder;

    private static Cholesky cholesky(Object... arguments) {
        return prepared(
                new Cholesky(), Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    }

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("sample.mtx"), text);
    }

    @Override
    protected Kernel small() {
        return cholesky("--size=9");
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> dsm.doubleArray("cholesky.factor").getAndAdd(5000, 1e-8),
                dsm -> dsm.doubleArray("cholesky.factor").set(1, Double.NaN),
                dsm -> {
                    // The product stays the same, but this is no Cholesky factor.
                    SharedDoubleArray factor = dsm.doubleArray("cholesky.factor");
                    factor.set(factor.length() - 1, -factor.get(factor.length() - 1));
                });
    }

    @Test
    void theResidualNoticesEachSingleValue() {
        SparseMatrix matrix = Pattern.GRID.matrix(100, 0.01);
        Panels panels = new Panels(new EliminationTree(matrix, MinimumDegree.positions(matrix, n -> {})), n -> {});
        LocalCluster.run(1, dsm -> {
            Factor factor = new SharedFactor(dsm, panels);
            PanelSolver solver = new PanelSolver(panels, factor);
            for (int panel = 0; panel < panels.count(); panel++) solver.fill(panel);
            for (int panel = 0; panel < panels.count(); panel++) solver.factorAndUpdate(panel, target -> true);
            assertThat(new Residual(matrix, panels, factor).isSmall()).isTrue();

            SharedDoubleArray values = dsm.doubleArray("cholesky.factor");
            for (long i = 0; i < values.length(); i++) {
                double right = values.getAndAdd(i, 1e-9);
                assertThat(new Residual(matrix, panels, factor).isSmall()).isFalse();
                values.set(i, right);
            }
        });
    }

    @Test
    void findsTheLogDeterminantsOfTheHarwellBoeingMatrices() throws IOException {
        Path library = REPOSITORY.resolve("../shared/kernels/matrices");
        assumeTrue(Files.isDirectory(library), "the matrices are not beside the repository");
        List<String> rows = Files.readAllLines(library.resolve("matrices.csv"));
        assertThat(rows).hasSizeGreaterThan(4);
        for (String row : rows.subList(1, rows.size())) {
            String[] fields = row.split(",", -1);
            Outcome outcome = run(cholesky(library.resolve(fields[0] + ".mtx")), 3, 2);

            assertThat(outcome.verified()).as(fields[0]).isTrue();
            assertThat(outcome.details()).containsEntry("nonzeros", Long.parseLong(fields[3]));
            assertThat(outcome.result().doubleValue()).isCloseTo(Double.parseDouble(fields[7]), withinPercentage(1e-7));
        }
    }

    /** The largest cube has panels of more than one strip. */
    @ParameterizedTest(name = "side {0} on {1} nodes of {2} threads")
    @CsvSource({"1, 3, 2", "2, 8, 1", "5, 5, 3", "8, 33, 1", "20, 2, 1"})
    void findsTheProductOfTheCubesEigenvalues(int side, int nodes, int threads) {
        double[] line = new double[side];
        for (int i = 0; i < side; i++) line[i] = 2 - 2 * Math.cos(Math.PI * (i + 1) / (side + 1));
        double expected = 0;
        for (double x : line) {
            for (double y : line) {
                for (double z : line) expected += Math.log(x + y + z);
            }
        }

        Outcome outcome = run(cholesky("--size=" + side), nodes, threads);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome.result().doubleValue()).isCloseTo(expected, withinPercentage(1e-9));
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithGaussianEliminationOnAnyShapeOfTree(Pattern pattern) throws IOException {
        SparseMatrix matrix = pattern.matrix(250, 0.1);

        Outcome outcome = run(cholesky(save(Pattern.text(matrix))), 3, 2, Consistency.SCOPE);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome.result().doubleValue()).isCloseTo(logDeterminant(matrix), within(1e-8));
    }

    private static double logDeterminant(SparseMatrix matrix) {
        double[][] a = Pattern.dense(matrix);
        double sum = 0;
        for (int k = 0; k < a.length; k++) {
            sum += Math.log(a[k][k]);
            for (int i = k + 1; i < a.length; i++) {
                for (int j = k + 1; j < a.length; j++) a[i][j] -= a[i][k] / a[k][k] * a[k][j];
            }
        }
        return sum;
    }

    @Test
    void factorsTheExample() {
        Path file = REPOSITORY.resolve("examples/truss.mtx");

        Outcome outcome = run(cholesky(file), 2, 1);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome.result().doubleValue())
                .isCloseTo(logDeterminant(MatrixMarketReader.read(file).matrix()), within(1e-10));
    }

    @Test
    void isIndifferentToScale() throws IOException {
        Path file = save(Banner.EXAMPLE + "\n2 2 3\n1 1 4e300\n2 1 1\n2 2 1e-300");

        Outcome outcome = run(cholesky(file), 2, 1);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome.result().doubleValue()).isCloseTo(Math.log(3), within(1e-10));
    }

    /** A shift of 0 is singular, -0.001 fails at the root, and -0.4 fails in many subtrees at once. */
    @ParameterizedTest
    @CsvSource({"GRID, 0", "RANDOM, 0", "CHAIN, 0", "GRID, -0.001", "GRID, -0.4"})
    void namesTheSameBadPivotOnAnyCluster(Pattern pattern, double shift) throws IOException {
        Path file = save(Pattern.text(pattern.matrix(900, shift)));
        Cholesky kernel = cholesky(file);
        Throwable plain = catchThrowable(() -> KernelRunner.runPlain(kernel, line -> {}));

        assertThat(plain).hasMessageStartingWith(file + ":").hasMessageContaining("not positive definite: the pivot");
        for (Consistency consistency : Consistency.values()) {
            assertThatThrownBy(() -> run(kernel, 3, 2, consistency))
                    .isInstanceOf(BadInputException.class)
                    .hasMessage(plain.getMessage());
        }
    }

    @Test
    void acceptsAMatrixThatIsOnlyNearlySingular() throws IOException {
        assertThat(run(cholesky(save(Pattern.text(Pattern.GRID.matrix(900, 1e-12)))), 2, 1)
                        .verified())
                .isTrue();
    }

    @Test
    void refusesNodesThatWereGivenDifferentMatrices() {
        assertThatThrownBy(() -> LocalCluster.run(
                        2,
                        dsm -> KernelRunner.run(
                                cholesky("--size=" + (3 + dsm.rank())), dsm, 1, Consistency.LAZY_RELEASE, line -> {})))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("same input");
    }

    @Test
    void refusesOptionsThatItCouldNotHonour() {
        assertThatThrownBy(() -> cholesky("--size=9", "a.mtx")).hasMessageContaining("cannot go with a.mtx");
        assertThatThrownBy(() -> cholesky("--size=0")).hasMessageContaining("from 1 to 200");
    }
}
