package io.pagewire.apps.kernels.treadmarks.tsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.LocalCluster;
import io.pagewire.SharedIntArray;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import io.pagewire.apps.kernels.treadmarks.tsp.SharedQueue.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole kernel on a cluster. */
class TspTest extends KernelContract {
    /** Tests run in the module's folder. */
    private static final Path REPOSITORY = Path.of("..");

    private static final Instance BRANCHING = Shape.UNIFORM.instance(60, 4);
    private static long branchingLength;

    @BeforeAll
    static void solveOnOneThread() {
        branchingLength =
                searchFromCityOrder(BRANCHING, 1, 1, Consistency.LAZY_RELEASE).length();
    }

    @Override
    protected Kernel small() {
        return prepare("--cities=40", "--seed=2");
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> {
                    SharedIntArray tour = dsm.intArray("tsp.tour");
                    tour.set(7, tour.get(8));
                },
                dsm -> dsm.longArray("tsp.news").getAndAdd(SharedQueue.TOUR_LENGTH, -1),
                dsm -> dsm.longArray("tsp.news").getAndAdd(SharedQueue.CLOSED_TOKENS, 1));
    }

    @Test
    void theSmallInstanceHasSubproblemsToShare() {
        assertThat((long) run(small(), 1, 1).details().get("subproblems")).isGreaterThan(2);
    }

    @Test
    void findsThePublishedOptima() throws IOException {
        Path library = REPOSITORY.resolve("../shared/kernels/tsplib");
        assumeTrue(Files.isDirectory(library), "TSPLIB's files are not beside the repository");
        List<String> rows = Files.readAllLines(library.resolve("optimal.csv"));
        assertThat(rows).hasSizeGreaterThan(10);
        for (String row : rows.subList(1, rows.size())) {
            String[] fields = row.split(",");
            Outcome outcome = run(prepare(library.resolve(fields[0] + ".tsp").toString()), 4, 1);
            assertThat(outcome.result()).as(fields[0]).isEqualTo(Long.parseLong(fields[4]));
            assertThat(outcome.verified()).as(fields[0]).isTrue();
        }
    }

    @Test
    void reportsTheExamplesTourAsNumberedInItsFile() {
        Path file = REPOSITORY.resolve("examples/cities.tsp");
        Instance instance = TsplibReader.read(file);
        Outcome outcome = run(prepare(file.toString()), 2, 1);
        int[] tour = ((List<?>) outcome.details().get("tour"))
                .stream().mapToInt(city -> (int) city - 1).toArray();

        assertThat(outcome.verified()).isTrue();
        assertThat(tour).startsWith(0).hasSize(16).doesNotHaveDuplicates();
        assertThat(outcome.result())
                .isEqualTo(instance.length(tour))
                .isEqualTo(DynamicProgram.shortestLength(instance));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void endsWhenThereIsNothingToShare(int cities) {
        assertThat(run(prepare("--cities=" + cities), 3, 2).verified()).isTrue();
    }

    /** With no local search, the workers must find and exchange better tours, and the queue fills and drains. */
    @ParameterizedTest
    @CsvSource({
        "1, 4, LAZY_RELEASE",
        "2, 1, LAZY_RELEASE",
        "3, 2, LAZY_RELEASE",
        "3, 2, SCOPE",
        "8, 1, SCOPE",
        "65, 1, LAZY_RELEASE"
    })
    void givesTheSameLengthOnAnyCluster(int nodes, int threads, Consistency consistency) {
        Totals totals = searchFromCityOrder(BRANCHING, nodes, threads, consistency);

        assertThat(totals.expanded()).isGreaterThan(20);
        assertThat(Tsp.verify(BRANCHING, totals).verified()).isTrue();
        assertThat(totals.length()).isEqualTo(branchingLength);
    }

    @Test
    void verificationCatchesEachKindOfWrongAnswer() {
        Instance line = new Instance("line", 4, (a, b) -> b - a);
        long all = Searcher.ROOT_TOKEN;
        assertThat(Tsp.verify(line, new Totals(List.of(0, 1, 2, 3), 6, 1, all)).verified())
                .isTrue();
        assertThat(List.of(
                        new Totals(List.of(0, 1, 1, 3), 6, 1, all),
                        new Totals(List.of(0, 2, 1, 3), 6, 1, all),
                        new Totals(List.of(0, 2, 1, 3), 8, 1, all),
                        new Totals(List.of(0, 1, 2, 3), 6, 1, all + 1)))
                .noneMatch(totals -> Tsp.verify(line, totals).verified());
    }

    @Test
    void refusesNodesThatWereGivenDifferentInstances() {
        assertThatThrownBy(() -> LocalCluster.run(
                        2,
                        dsm -> KernelRunner.run(
                                prepare("--seed=" + dsm.rank()), dsm, 1, Consistency.LAZY_RELEASE, line -> {})))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("same input");
    }

    @Test
    void refusesOptionsThatItCouldNotHonour() {
        assertThatThrownBy(() -> prepare("--cities", "9", "a.tsp")).hasMessageContaining("cannot go with a.tsp");
        assertThatThrownBy(() -> prepare("--cities", "501")).hasMessageContaining("from 1 to 500");
    }

    private static Tsp prepare(String... arguments) {
        return prepared(new Tsp(), arguments);
    }

    private static Totals searchFromCityOrder(Instance instance, int nodes, int threads, Consistency consistency) {
        AtomicReference<Totals> totals = new AtomicReference<>();
        LocalCluster.run(nodes, dsm -> {
            dsm.parallel(threads, worker -> new Searcher(instance, dsm, consistency, worker, status -> {}).search());
            if (dsm.rank() == 0) {
                totals.set(new SharedQueue(dsm, consistency, instance.cities(), nodes * threads).totals());
            }
        });
        return totals.get();
    }
}
