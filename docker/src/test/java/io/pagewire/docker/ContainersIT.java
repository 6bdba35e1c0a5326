package io.pagewire.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Docker.class)
class ContainersIT {
    private static final int NODES = 3;

    /** The delay of the two links between any two sites of the profile {@code wan}. */
    private static final double WAN_ONE_WAY_SECONDS = 0.020;

    @AutoClose
    private final Cluster cluster = new Cluster();

    private JsonObject run(int nodes, String kernel) {
        cluster.startKernel(nodes, kernel);
        JsonObject report = cluster.awaitEnd(0).verifiedReport();
        assertThat(report.get("nodes").getAsInt()).isEqualTo(nodes);
        for (int rank = 1; rank < nodes; rank++) cluster.awaitEnd(rank).exitedWith(0);
        return report;
    }

    @Test
    void theImageIsNotRoot() throws Exception {
        Ending id = Docker.run(Map.of(), "run", "--rm", "--pull=never", "--entrypoint=id", Docker.IMAGE, "-u");

        assertThat(id.exitedWith(0)).isEqualToIgnoringNewLines("10001");
    }

    @Test
    void aKernelMulticastsAcrossContainers() {
        // Asking for epoll by name fails unless its library loads without a writable and executable folder.
        cluster.set("DSM_IO", "epoll");

        JsonObject report = run(NODES, "cg --class S");

        assertThat(report.get("multicasts").getAsLong()).isPositive();
    }

    @Test
    void aKernelRunsOnHalfACpuEach() {
        cluster.cpusEach(0.5).set("DSM_DISABLE", "multicast");

        JsonObject report = run(NODES, "cg --class S");

        assertThat(report.get("messages").getAsLong()).isPositive();
        assertThat(report.get("multicasts").getAsLong()).isZero();
    }

    @Test
    void aFabricContainerImposesItsTiming() throws Exception {
        int slowdown = 2;
        int steps = 40;
        cluster.startFabric("--fabric wan --slowdown " + slowdown);

        JsonObject report = run(2, "jacobi --size 32 --steps " + steps);

        // Each step's barrier needs a message from the other node, which can be at most one step ahead.
        double seconds = report.get("seconds").getAsDouble();
        assertThat(seconds).isGreaterThan((steps - 1) * WAN_ONE_WAY_SECONDS * slowdown);
        assertThat(report.get("fabric").getAsString()).isEqualTo("wan");
        assertThat(report.get("slowdown").getAsInt()).isEqualTo(slowdown);
        assertThat(report.get("fabricDrops").getAsLong()).isZero();
        assertThat(report.get("latenessMicros").getAsDouble()).isNotNegative();
        assertThat(report.has("modelledSeconds"))
                .isEqualTo(report.get("timingKept").getAsBoolean());
        if (report.has("modelledSeconds")) {
            assertThat(report.get("modelledSeconds").getAsDouble()).isCloseTo(seconds / slowdown, within(1e-8));
        }
    }

    @Test
    void survivorsNameAKilledContainer() throws Exception {
        cluster.set("DSM_FAILURE_TIMEOUT", "3s").startCounting(NODES);

        cluster.docker(2, "kill");

        assertThat(cluster.awaitEnd(0).exitedWith(1)).contains("rank 2 is lost");
        assertThat(cluster.awaitEnd(1).exitedWith(1)).contains("rank 2 is lost");
    }

    @Test
    void aStoppedContainerTellsTheOthers() throws Exception {
        cluster.startCounting(2);

        cluster.docker(1, "stop");

        assertThat(cluster.awaitEnd(0).exitedWith(1)).contains("rank 1", "its JVM was told to stop");
    }

    @Test
    void aJobSurvivesAShortPause() throws Exception {
        cluster.set("DSM_FAILURE_TIMEOUT", "30s").startCounting(NODES);

        cluster.docker(1, "pause");
        Thread.sleep(2000);
        cluster.docker(1, "unpause");
        cluster.stopCounting();

        for (int rank = 0; rank < NODES; rank++) {
            assertThat(cluster.awaitEnd(rank).exitedWith(0)).contains("missing 0");
        }
    }

    @Test
    void aLongPauseFailsEveryNode() throws Exception {
        cluster.set("DSM_FAILURE_TIMEOUT", "3s").startCounting(NODES);

        cluster.docker(1, "pause");
        Ending first = cluster.awaitEnd(0);
        Ending last = cluster.awaitEnd(2);
        cluster.docker(1, "unpause");

        assertThat(first.exitedWith(1)).contains("rank 1 is lost");
        assertThat(last.exitedWith(1)).contains("rank 1 is lost");
        assertThat(cluster.awaitEnd(1).exitedWith(1)).contains("rank 1 is lost");
    }
}
