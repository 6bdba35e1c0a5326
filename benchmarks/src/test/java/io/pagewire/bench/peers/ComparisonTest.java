package io.pagewire.bench.peers;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.bench.launch.Contender;
import io.pagewire.bench.ranks.Task;
import io.pagewire.bench.workloads.Incast;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private final Scores scores = new Scores(3);

    private void add(Object figure, Contender system, double... costs) {
        for (int round = 0; round < costs.length; round++) scores.add(figure.toString(), system, round, costs[round]);
    }

    private List<String> rows(List<Target> targets, Task... tasks) {
        return new Comparison(scores, List.of(tasks), targets)
                .table()
                .toCsv()
                .lines()
                .skip(1)
                .toList();
    }

    @Test
    void ratiosPairTheRoundsAndAreHeldAgainstBothAims() {
        add(Task.BARRIER, Contender.PAGEWIRE, 10_000, 20_000, 5_000);
        add(Task.BARRIER, Contender.MPI, 16_000, 20_000, 15_000);

        assertThat(rows(Target.ON_LOOPBACK, Task.BARRIER))
                .containsExactly(
                        "barrier,pagewire,10.0,5.00,20.0,us,,,,,,,,",
                        "barrier,mpi,16.0,15.0,20.0,us,1.60,1.00,3.00,1.50,met,2.00,NOT MET,");
    }

    @Test
    void onlyTheFastestJvmPeerCarriesTheTarget() {
        add(Task.BULK, Contender.PAGEWIRE, 1, 1, 1);
        add(Task.BULK, Contender.PCJ, 2, 2, 2);
        add(Task.BULK, Contender.IGNITE, 0.5, 0.5);
        add(Task.BULK, Contender.HAZELCAST, 4);

        assertThat(rows(Target.DEPLOYED, Task.BULK))
                .containsExactly(
                        "bulk,pagewire,1000,1000,1000,MB/s,,,,,,,,",
                        "bulk,pcj,500,500,500,MB/s,2.00,2.00,2.00,,,,,",
                        "bulk,hazelcast,250,250,250,MB/s,4.00,4.00,4.00,,,,,",
                        "bulk,ignite,2000,2000,2000,MB/s,0.500,0.500,0.500,1.00,NOT MET,,,");
    }

    @Test
    void thereIsNoVerdictWhileAJvmPeerIsMissing() {
        add(Task.BULK, Contender.PAGEWIRE, 1);
        add(Task.BULK, Contender.PCJ, 2);
        scores.excuse(Task.BULK, Contender.HAZELCAST, "missing");

        assertThat(rows(Target.DEPLOYED, Task.BULK))
                .endsWith("bulk,pcj,500,500,500,MB/s,2.00,2.00,2.00,,,,,", "bulk,hazelcast,,,,MB/s,,,,,,,,missing");
    }

    @Test
    void pagewireIsAlsoHeldAgainstItselfAndAgainstLimits() {
        add(Task.BULK_FRAMES, Contender.PAGEWIRE, 3);
        add(Task.BULK_LOSS, Contender.PAGEWIRE, 4);
        add(Incast.RESENDS, Contender.PAGEWIRE, 0.02);

        assertThat(rows(Target.DEPLOYED, Task.BULK_LOSS, Task.INCAST))
                .containsExactly(
                        "bulk-loss,pagewire,250,250,250,MB/s,0.750,0.750,0.750,0.500,met,,,the ratio is to bulk-frames",
                        "incast-resends,pagewire,2.00,2.00,2.00,%,,,,1.00,NOT MET,,,must stay under");
    }

    @Test
    void theChartLabelsEachBarAndKeepsFlagsAsText() {
        add(Task.READ, Contender.PAGEWIRE, 10_000);
        add(Task.READ, Contender.MPI, 25_000);

        assertThat(new Comparison(scores, List.of(Task.READ), List.of())
                        .chart("-D<x>")
                        .toString())
                .contains("read (us, shorter is better)", "25.0 (Pagewire: 2.50× as fast)", "-D&lt;x&gt;");
    }
}
