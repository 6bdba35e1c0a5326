package io.pagewire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.DsmConfig.Launcher;
import io.pagewire.jvm.settings.Setting;
import io.pagewire.launcher.Environment;
import io.pagewire.launcher.Launch;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherTest {
    /** What real launchers set, by the names that the tables below use. */
    private static final Map<String, String> LAUNCHES = Map.of(
            "mpirun",
            "OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_LOCAL_SIZE=4 PMIX_NAMESPACE=325 PMIX_RANK=1",
            "hydra",
            "PMI_RANK=2 PMI_SIZE=3 MPI_LOCALNRANKS=3",
            "sbatch",
            "SLURM_JOB_ID=8 SLURM_NTASKS=16 SLURM_PROCID=0 SLURM_JOB_NODELIST=n[01-04]",
            "srun",
            "sbatch SLURM_STEP_ID=2 SLURM_PROCID=5 SLURM_STEP_NUM_TASKS=6 SLURM_STEP_NUM_NODES=2"
                    + " SLURM_STEP_NODELIST=n[03-04]",
            "shell",
            "srun SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1 SLURM_STEP_NUM_NODES=1",
            "torchrun",
            "RANK=7 WORLD_SIZE=8 LOCAL_WORLD_SIZE=4 MASTER_ADDR=gpu1 MASTER_PORT=29500 TORCHELASTIC_RUN_ID=none",
            "pod",
            "JOB_COMPLETION_INDEX=3 DSM_NODES=5 DSM_COORDINATOR=a-0.a:7400");

    /** Later words override earlier ones, as an inner launcher's variables do. */
    private static Map<String, String> variables(String words) {
        Map<String, String> variables = new HashMap<>();
        for (String word : words.split(" +", -1)) {
            String[] pair = word.split("=", 2);
            variables.putAll(pair.length == 2 ? Map.of(pair[0], pair[1]) : variables(LAUNCHES.getOrDefault(word, "")));
        }
        return variables;
    }

    private static DsmConfig.Builder builder(String words) {
        return DsmConfig.from(variables(words), new Properties());
    }

    private static InetSocketAddress coordinator(String words) {
        return builder(words).build().coordinator().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mpirun                                                    | OPEN_MPI   | 1 | 4 | 127.0.0.1
            mpirun OMPI_COMM_WORLD_LOCAL_SIZE=2 DSM_COORDINATOR=a:1   | OPEN_MPI   | 1 | 4 | a
            mpirun DSM_NODES=4 DSM_RANK=1                             | OPEN_MPI   | 1 | 4 | 127.0.0.1
            hydra DSM_JOB=mine                                        | MPICH      | 2 | 3 | 127.0.0.1
            PMI_RANK=0 PMI_SIZE=2 DSM_COORDINATOR=a:1                 | MPICH      | 0 | 2 | a
            srun                                                      | SLURM      | 5 | 6 | n03
            srun SLURM_STEP_NUM_NODES=1                               | SLURM      | 5 | 6 | 127.0.0.1
            srun PMI_RANK=5 PMI_SIZE=6                                | SLURM      | 5 | 6 | n03
            srun SLURM_PTY_PORT=40405                                 | SLURM      | 5 | 6 | n03
            srun PMIX_RANK=5                                          | SLURM      | 5 | 6 | n03
            srun RANK=0 WORLD_SIZE=16 MASTER_ADDR=n01                 | SLURM      | 5 | 6 | n03
            srun SLURM_DISTRIBUTION=arbitrary DSM_COORDINATOR=n04:1   | SLURM      | 5 | 6 | n04
            torchrun                                                  | TORCHRUN   | 7 | 8 | gpu1
            torchrun LOCAL_WORLD_SIZE=8                               | TORCHRUN   | 7 | 8 | 127.0.0.1
            RANK=1 WORLD_SIZE=2 MASTER_ADDR=fd00::1 MASTER_PORT=1     | TORCHRUN   | 1 | 2 | fd00::1
            pod                                                       | KUBERNETES | 3 | 5 | a-0.a
            sbatch mpirun                                             | OPEN_MPI   | 1 | 4 | 127.0.0.1
            srun mpirun                                               | OPEN_MPI   | 1 | 4 | 127.0.0.1
            srun hydra DSM_JOB=mine                                   | MPICH      | 2 | 3 | 127.0.0.1
            srun mpirun torchrun                                      | TORCHRUN   | 7 | 8 | gpu1
            JOB_COMPLETION_INDEX=0 torchrun                           | TORCHRUN   | 7 | 8 | gpu1
            mpirun srun DSM_LAUNCHER=slurm                            | SLURM      | 5 | 6 | n03
            srun torchrun DSM_NODES=2 DSM_RANK=1 DSM_COORDINATOR=a:1  | NONE       | 1 | 2 | a
            PMI_ID=0 DSM_NODES=2 DSM_RANK=1 DSM_COORDINATOR=a:1       | NONE       | 1 | 2 | a
            """)
    void oneLauncherPlacesTheNode(String words, Launcher launcher, int rank, int nodes, String host) {
        DsmConfig config = builder(words).build();
        assertThat(config.launcher()).isEqualTo(launcher);
        assertThat(config.rank()).hasValue(rank);
        assertThat(config.nodes()).isEqualTo(nodes);
        assertThat(config.coordinator().orElseThrow().getHostString()).isEqualTo(host);
        assertThat(config.toBuilder().build().launcherNote()).isEqualTo(config.launcherNote());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            srun OMPI_COMM_WORLD_RANK=1            | started by Open MPI, but OMPI_COMM_WORLD_SIZE is not set
            mpirun OMPI_COMM_WORLD_RANK=           | OMPI_COMM_WORLD_RANK is not set
            PMIX_RANK=1                            | OMPI_COMM_WORLD_SIZE is not set
            mpirun OMPI_COMM_WORLD_LOCAL_SIZE=2    | mpirun -x DSM_COORDINATOR=HOST:7400
            srun mpirun OMPI_COMM_WORLD_LOCAL_SIZE=2 | mpirun -x DSM_COORDINATOR=HOST:7400
            mpirun PMIX_NAMESPACE=                 | mpirun -x DSM_COORDINATOR=127.0.0.1:7400
            mpirun OMPI_COMM_WORLD_SIZE=5000       | OMPI_COMM_WORLD_SIZE is "5000", but must be a number from 1 to 4096
            mpirun OMPI_COMM_WORLD_RANK=-1         | OMPI_COMM_WORLD_RANK is "-1"
            mpirun DSM_NODES=2                     | DSM_NODES is 2, but Open MPI set OMPI_COMM_WORLD_SIZE to 4
            mpirun DSM_RANK=0                      | DSM_RANK is 0, but Open MPI set OMPI_COMM_WORLD_RANK to 1
            PMI_ID=0 MPI_LOCALNRANKS=2             | started by MPICH, but PMI_SIZE is not set
            PMI_RANK=0                             | PMI_SIZE is not set
            PMI_RANK=0                             | without MPICH, set DSM_NODES, DSM_RANK and DSM_COORDINATOR
            hydra MPI_LOCALNRANKS=1                | env DSM_COORDINATOR=HOST:7400 mpiexec
            SLURM_PROCID=1 SLURM_NTASKS=2          | SLURM_STEP_NUM_TASKS is not set
            srun SLURM_STEP_NODELIST=              | Slurm did not set SLURM_STEP_NODELIST
            srun SLURM_STEP_NODELIST=n[1-          | "n[1-", which is not a list of hosts
            srun SLURM_DISTRIBUTION=arbitrary      | which host has rank 0 in an arbitrary distribution
            sbatch DSM_LAUNCHER=slurm              | SLURM_STEP_NUM_TASKS is not set
            RANK=0 WORLD_SIZE=2                    | torchrun did not set MASTER_ADDR
            RANK=0 MASTER_ADDR=a                   | WORLD_SIZE is not set
            torchrun MASTER_PORT=                  | torchrun did not set MASTER_PORT
            torchrun MASTER_PORT=x                 | the address of rank 0 from torchrun is "gpu1:x"
            JOB_COMPLETION_INDEX=0                 | DSM_NODES is not set: set it to the Job's completions
            pod DSM_NODES=3                        | JOB_COMPLETION_INDEX is 3, but DSM_NODES is only 3
            pod DSM_COORDINATOR=                   | DSM_COORDINATOR=HOST:7400 in the container's env
            DSM_LAUNCHER=pbs                       | must be open-mpi, mpich, slurm, torchrun, kubernetes or none
            """)
    void partialOrContradictoryVariablesAreNamed(String words, String message) {
        assertThatThrownBy(builder(words)::build)
                .isInstanceOf(DsmException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sbatch                         | a cluster of one: this is Slurm job 8, but not a step of it
            shell SLURM_STEP_ID=4294967290 | a cluster of one: this is Slurm job 8, but not a step of it
            shell                          | rank 0 of 1, from Slurm
            WORLD_SIZE=4                   | a cluster of one: WORLD_SIZE is set, but
            RANK=captain                   | a cluster of one: RANK is set, but
            mpirun DSM_NODES=1             | DSM_NODES is 1, so Open MPI is ignored
            """)
    void aClusterOfOneIsExplained(String words, String note) {
        DsmConfig config = builder(words).build();
        assertThat(config.nodes()).isEqualTo(1);
        assertThat(config.launcherNote().orElseThrow()).startsWith(note);
        assertThat(config.isAloneAmongRanks()).isFalse();
    }

    @Test
    void nothingIsSaidWhereNoLauncherMatters() {
        for (String words : List.of(
                "MASTER_ADDR=a",
                "shell DSM_LAUNCHER=none",
                "mpirun DSM_LAUNCHER=none DSM_NODES=1",
                "mpirun DSM_NODES=1 DSM_RANK=0")) {
            DsmConfig config = builder(words).build();
            assertThat(config.nodes()).isEqualTo(1);
            assertThat(config.launcherNote()).isEmpty();
        }
    }

    @Test
    void nodesCanBeStartedByHandInAStepOfOneTask() {
        DsmConfig config = builder("shell DSM_NODES=2 DSM_COORDINATOR=a:1").build();
        assertThat(config.nodes()).isEqualTo(2);
        assertThat(config.rank()).isEmpty();
    }

    @Test
    void aLocalClusterIgnoresEvenABrokenLaunch() {
        LocalCluster.run(
                builder("srun PMI_ID=1 MPI_LOCALNRANKS=9"),
                2,
                dsm -> assertThat(dsm.size()).isEqualTo(2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b                              | a
            n[008-011,020]                   | n008
            n[9,10-12],m[1-2]                | n9
            rack[2-3]-n[01-04].ib,login1     | rack2-n01.ib
            login_1,n[1-4]                   | login_1
            10.0.[3-4].[7,9]                 | 10.0.3.7
            """)
    void rankZeroIsOnTheFirstHostOfAStep(String list, String host) {
        assertThat(coordinator("srun SLURM_STEP_NODELIST=" + list).getHostString())
                .isEqualTo(host);
    }

    @Test
    void ranksShareAPortAndJobsDoNot() {
        assertThat(coordinator("srun SLURM_PROCID=0")).isEqualTo(coordinator("srun"));
        assertThat(IntStream.range(0, 100)
                        .map(i -> coordinator("srun SLURM_JOB_ID=" + (900 + i / 10) + " SLURM_STEP_ID=" + i % 10)
                                .getPort()))
                .doesNotHaveDuplicates()
                .allMatch(port -> port >= 20_000 && port < 32_768);
        assertThat(coordinator("mpirun PMIX_NAMESPACE=326")).isNotEqualTo(coordinator("mpirun"));
        assertThat(coordinator("torchrun").getPort()).isEqualTo(29_500);
    }

    @Test
    void aDerivedCoordinatorComesWithAJobName() {
        assertThat(builder("srun").build().job()).isEqualTo("slurm-8.2");
        assertThat(builder("srun DSM_JOB=mine").build().job()).isEqualTo("mine");
        assertThat(builder("srun DSM_COORDINATOR=a:1").build().job()).isEmpty();
        Environment underHydra = new Environment(variables("hydra"), () -> Optional.of(77L));
        assertThat(Launch.of(Map.of(), underHydra).settings()).containsEntry(Setting.JOB, "mpich-77");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mpirun DSM_LAUNCHER=none                 | Open MPI seems to have started 4 ranks
            PMI_ID=0 DSM_LAUNCHER=none               | MPICH seems to have started several ranks
            JOB_COMPLETION_INDEX=1 DSM_LAUNCHER=none | Kubernetes seems to have started several ranks
            shell mpirun DSM_LAUNCHER=slurm          | started 4 ranks: the node is rank 0 of 1, from Slurm
            srun torchrun RANK=0 WORLD_SIZE=1        | started 6 ranks: the node is rank 0 of 1, from torchrun
            """)
    void beingAloneAmongSeveralRanksIsAWarning(String words, String sign) {
        DsmConfig config = builder(words).build();
        assertThat(config.nodes()).isEqualTo(1);
        assertThat(config.isAloneAmongRanks()).isTrue();
        assertThat(config.launcherNote().orElseThrow())
                .startsWith("a cluster of one, though ")
                .contains(sign, "set DSM_NODES, DSM_RANK and DSM_COORDINATOR");
    }

    @Test
    void betweenHostsRankZeroIsAtThePortThatAllBind() {
        assertThat(coordinator("srun DSM_BIND=:7401").getPort()).isEqualTo(7401);
        assertThat(coordinator("torchrun DSM_BIND=eth1:7401").getPort()).isEqualTo(7401);
        assertThat(coordinator("srun DSM_BIND=eth1")).isEqualTo(coordinator("srun"));
    }

    @Test
    void onOneMachineABindingIsDropped() {
        assertThat(builder("mpirun DSM_BIND=eth1:7401").build().bind()).isEmpty();
        assertThat(coordinator("mpirun DSM_BIND=:7401")).isEqualTo(coordinator("mpirun"));
        assertThat(builder("mpirun DSM_BIND=eth1:7401 DSM_COORDINATOR=a:1")
                        .build()
                        .bind())
                .hasValue(InetSocketAddress.createUnresolved("eth1", 0));
    }
}
