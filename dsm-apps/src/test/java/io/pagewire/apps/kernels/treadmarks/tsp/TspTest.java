package io.pagewire.apps.kernels.treadmarks.tsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.LocalCluster;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.Report;
import io.pagewire.apps.kernels.treadmarks.tsp.SharedQueue.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** The whole kernel on a cluster. */
@Timeout(60)
class TspTest {
    /** Tests run in the module's folder. */
    private static final Path REPOSITORY = Path.of("..");

    private static final Instance BRANCHING = Shape.UNIFORM.instance(60, 4);
    private static long branchingLength;

    @BeforeAll
    static void solveOnOneThread() {
        branchingLength =
                searchFromCityOrder(BRANCHING, 1, 1, Consistency.LAZY_RELEASE).length();
    }

    @Test
    void findsThePublishedOptima() throws IOException {
        Path library = REPOSITORY.resolve("../shared/kernels/tsplib");
        assumeTrue(Files.isDirectory(library), "TSPLIB's files are not beside the repository");
        List<String> rows = Files.readAllLines(library.resolve("optimal.csv"));
        assertThat(rows).hasSizeGreaterThan(10);
        for (String row : rows.subList(1, rows.size())) {
            String[] fields = row.split(",");
            Outcome outcome = run(4, 1, library.resolve(fields[0] + ".tsp").toString());
            assertThat(outcome.result()).as(fields[0]).isEqualTo(Long.parseLong(fields[4]));
            assertThat(outcome.verified()).as(fields[0]).isTrue();
        }
    }

    @Test
    void reportsTheExamplesTourAsNumberedInItsFile() {
        Path file = REPOSITORY.resolve("examples/cities.tsp");
        Instance instance = TsplibReader.read(file);
        Outcome outcome = run(2, 1, file.toString());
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
        assertThat(run(3, 2, "--cities", Integer.toString(cities)).verified()).isTrue();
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
        assertThatThrownBy(() -> LocalCluster.run(2, dsm -> runNode(dsm, 1, "--seed", Integer.toString(dsm.rank()))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("same instance");
    }

    @Test
    void refusesOptionsThatItCouldNotHonour() {
        assertThatThrownBy(() -> prepare("--cities", "9", "a.tsp")).hasMessageContaining("cannot go with a.tsp");
        assertThatThrownBy(() -> prepare("--cities", "501")).hasMessageContaining("from 1 to 500");
    }

    private static Tsp prepare(String... arguments) {
        Tsp kernel = CommandLine.populateCommand(new Tsp(), arguments);
        kernel.prepare();
        return kernel;
    }

    private static Optional<Report> runNode(Dsm dsm, int threads, String... arguments) {
        return KernelRunner.run(prepare(arguments), dsm, threads, Consistency.LAZY_RELEASE, line -> {});
    }

    private static Outcome run(int nodes, int threads, String... arguments) {
        AtomicReference<Report> report = new AtomicReference<>();
        LocalCluster.run(nodes, dsm -> runNode(dsm, threads, arguments).ifPresent(report::set));
        return report.get().outcome();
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
