package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.apps.it.Shell.Result;
import io.pagewire.apps.it.Shell.Running;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs {@code dsm node} under the real launchers. */
class LaunchersIT extends ShellTestBase {
    private static final String MPIRUN = "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none";

    @BeforeEach
    void startQuickly() {
        shell.jvmOptions.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    }

    private List<String> jacobi(String... command) {
        return shell.dsmCommand(
                Stream.concat(Stream.of(command), Stream.of("--json", "jacobi", "--size=32", "--steps=2"))
                        .toArray(String[]::new));
    }

    private List<String> scenario(String others, String fault) {
        String classes = Shell.JAR.resolveSibling("test-classes").toString();
        return shell.dsmCommand("node", "--class-path", classes, Scenarios.class.getName(), others, fault);
    }

    private static void assertOneResult(Result result, int nodes) {
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).hasLineCount(1).contains("\"verified\":true", "\"nodes\":" + nodes);
    }

    private static void assertPlaced(Running job, int nodes, String launcher, String host) throws Exception {
        Result result = job.finish();
        assertOneResult(result, nodes);
        assertThat(result.err()
                        .lines()
                        .filter(line -> line.contains("rank"))
                        .map(line -> line.replaceAll(":\\d+$", "")))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, nodes)
                        .mapToObj(rank ->
                                "dsm: rank %d of %d, from %s; rank 0 is at %s".formatted(rank, nodes, launcher, host))
                        .toList());
    }

    @Test
    void openMpiRunsTwoJobsAtOnce() throws Exception {
        LoopbackMachine machine = new LoopbackMachine(shell, "mpirun.openmpi");
        // Two that start at once would race to make the same session folder.
        Running first = machine.start("env TMPDIR=" + folder + " " + MPIRUN + " -n 3", jacobi("node"));
        Running second = machine.start(MPIRUN + " -n 2", jacobi("node"));
        assertPlaced(first, 3, "Open MPI", "127.0.0.1");
        assertPlaced(second, 2, "Open MPI", "127.0.0.1");
    }

    @Test
    void openMpiEndsWithTheStatusOfAFailure() throws Exception {
        LoopbackMachine machine = new LoopbackMachine(shell, "mpirun.openmpi");
        assertThat(machine.start(MPIRUN + " -n 2", scenario("compute", "throw"))
                        .finish()
                        .failedWith(1))
                .contains("boom");
        assertThat(machine.start(MPIRUN + " -n 2 -x DSM_NODES=3", jacobi("node"))
                        .finish()
                        .failedWith(2))
                .contains("DSM_NODES is 3, but Open MPI set OMPI_COMM_WORLD_SIZE to 2");
    }

    @Test
    void hydraRunsTwoJobsAtOnceEvenThroughAScript() throws Exception {
        LoopbackMachine machine = new LoopbackMachine(shell, "mpiexec.hydra");
        Running direct = machine.start("mpiexec.hydra -n 2", jacobi("node"));
        Running wrapped = machine.start("mpiexec.hydra -n 2 timeout 40", jacobi("node"));
        assertPlaced(direct, 2, "MPICH", "127.0.0.1");
        assertPlaced(wrapped, 2, "MPICH", "127.0.0.1");
    }

    @Test
    void slurmPlacesStepsAndYieldsToWhatRunsInThem() throws Exception {
        LoopbackMachine machine = new LoopbackMachine(shell, "slurmctld", "slurmd", "srun", "mpiexec.hydra");
        machine.startSlurm(folder);

        assertPlaced(machine.start("srun -N 1 -n 2 --mpi=pmi2", jacobi("node")), 2, "Slurm", "127.0.0.1");
        assertPlaced(machine.start("srun -N 2 -n 3", jacobi("node")), 3, "Slurm", "127.0.0.2");
        // Hydra starts its proxy as a step of one task.
        assertPlaced(machine.start("salloc -N 1 -n 4 mpiexec.hydra -n 2", jacobi("node")), 2, "MPICH", "127.0.0.1");

        Result outsideAStep = machine.start("salloc -n 4", jacobi("node")).finish();
        assertOneResult(outsideAStep, 1);
        assertThat(outsideAStep.err()).contains("dsm: a cluster of one: this is Slurm job");
        assertThat(machine.start("srun -n 2 -m arbitrary -w 127.0.0.3,127.0.0.2", jacobi("node"))
                        .finish()
                        .failedWith(2))
                .contains("env DSM_COORDINATOR=HOST:7400 srun");
    }

    @Test
    void runAndSimulateIgnoreALauncherAroundThem() throws Exception {
        shell.variables.putAll(Map.of("OMPI_COMM_WORLD_RANK", "5", "SLURM_JOB_ID", "8"));
        for (List<String> command : List.of(jacobi("run", "-n2"), jacobi("simulate", "-n2", "--fabric=sp2"))) {
            Result result = shell.start(command).finish();
            assertOneResult(result, 2);
            assertThat(result.err()).doesNotContain("Open MPI", "Slurm");
        }
    }
}
