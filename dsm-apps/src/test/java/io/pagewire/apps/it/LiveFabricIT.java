package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.pagewire.apps.it.Shell.Result;
import io.pagewire.apps.it.Shell.Running;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveFabricIT extends ShellTestBase {
    private static final String JACOBI = " --json jacobi --size 100 --steps 30";

    private Result dsm(String words) throws Exception {
        return shell.dsm(words.split(" "));
    }

    private static JsonObject verifiedReport(Result result, String profile) {
        result.failedWith(0);
        JsonObject report = JsonParser.parseString(result.out()).getAsJsonObject();
        assertThat(report.get("verified").getAsBoolean()).isTrue();
        assertThat(report.get("fabric").getAsString()).isEqualTo(profile);
        assertThat(report.keySet()).contains("slowdown", "latenessMicros", "latenessPercent", "fabricDrops", "timing");
        assertThat(report.has("modelledSeconds"))
                .isEqualTo(report.get("timingKept").getAsBoolean());
        return report;
    }

    @Test
    void runsAKernelThroughFaults() throws Exception {
        Result result =
                dsm("run -n 3 --fabric brazos --slowdown 1 --loss 0.05 --duplication 0.1 --reordering 0.1" + JACOBI);

        verifiedReport(result, "brazos with loss=0.05 and duplication=0.1 and reordering=0.1");
        assertThat(result.err()).containsPattern("fabric: .*lost [1-9]\\d*, duplicated [1-9]\\d*, reordered [1-9]");
    }

    @Test
    void endsAProgramsRunWithTheTimingAtASlowdownOfItsOwnChoice() throws Exception {
        Result result = dsm("run -n 2 --fabric origin2000 " + Shell.ROOT.resolve("examples/Hello.java"));

        assertThat(result.out()).isEqualTo("[0] 2 nodes were here\n");
        assertThat(result.failedWith(0))
                .containsPattern("fabric: origin2000, 2 nodes, slowdown [125]00+: all nodes have left")
                .containsPattern("fabric: timing (kept|NOT KEPT)");
    }

    @Test
    void servesJobsInTurnAndTellsTheLastWhenItIsStopped() throws Exception {
        Running serve =
                shell.start(shell.dsmCommand("fabric serve --fabric treadmarks-atm --port 0 --slowdown 2".split(" ")));
        Shell.await("the fabric is up", () -> serve.out().endsWith("\n"));
        shell.variables.put("DSM_FABRIC", serve.out().replaceAll("(?s).*=(\\S+).*", "$1"));

        shell.variables.put("DSM_IO", "nio");
        assertThat(verifiedReport(dsm("run -n 2 --warm-up 2" + JACOBI), "treadmarks-atm")
                        .get("slowdown")
                        .getAsInt())
                .isEqualTo(2);
        shell.variables.remove("DSM_IO");
        Running waiting = shell.start(shell.scenario(2, "idle"));
        Shell.await("both nodes are up", () -> waiting.out().lines().count() == 2);
        serve.process().destroy();

        assertThat(waiting.finish().failedWith(1)).contains("ended the job: it was stopped (DSM_FABRIC)");
        assertThat(serve.finish().out().lines().filter(line -> line.startsWith("treadmarks-atm")))
                .containsExactly(
                        "treadmarks-atm, 2 nodes, slowdown 2: all nodes have left",
                        "treadmarks-atm, 2 nodes, slowdown 2: it was stopped");

        shell.variables.put("DSM_FAILURE_TIMEOUT", "500ms");
        assertThat(dsm("node" + JACOBI).failedWith(1)).contains("the fabric at 127.0.0.1:", "does not answer");
    }

    @Test
    void showsAFailedNodesCauseAndNothingElse() throws Exception {
        List<String> command = shell.scenario(2, "barrier", "throw");
        command.addAll(command.indexOf("run") + 1, List.of("--fabric", "treadmarks-atm", "--slowdown", "1"));

        assertThat(shell.start(command).finish().failedWith(1))
                .startsWith("dsm: rank 1 failed: java.io.IOException: boom")
                .doesNotContain("fabric");
    }

    @Test
    void pingsBesideTheModel() throws Exception {
        assertThat(dsm("fabric ping --fabric treadmarks-atm --slowdown 1 --bytes 1 --csv")
                        .succeeded())
                .matches("bytes,slowdown,model_us,median_us,.*\n1,1,(4[5-9]|5[0-4])\\d\\.\\d+,.*,(true|false)\n");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "run --loss 0.1 jacobi, need --fabric",
        "run --fabric cm5 --loss 2 jacobi, --loss is 2.0",
        "run --fabric cm5 --slowdown 0 jacobi, --slowdown is 0",
        "run --warm-up -1 jacobi, --warm-up is -1",
        "fabric serve, --fabric PROFILE is missing"
    })
    void refusesBadOptions(String words, String message) throws Exception {
        assertThat(dsm(words).failedWith(2)).contains(message);
    }
}
