package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.pagewire.apps.it.Shell.Result;
import io.pagewire.apps.it.Shell.Running;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelIT extends ShellTestBase {
    /** Of a 100 by 100 grid after 30 steps, from a separate implementation of the stencil. */
    private static final String CHECKSUM = "4ec7713e0a51b146";

    private List<String> jacobi(String options) {
        return shell.dsmCommand((options + " jacobi --size 100 --steps 30").split(" "));
    }

    private static JsonObject verifiedReport(String out) {
        assertThat(out).hasLineCount(1);
        JsonObject report = JsonParser.parseString(out).getAsJsonObject();
        assertThat(report.get("verified").getAsBoolean()).isTrue();
        assertThat(report.get("checksum").getAsString()).isEqualTo(CHECKSUM);
        assertThat(report.get("result").getAsDouble()).isEqualTo(5004.136127401986);
        return report;
    }

    @ParameterizedTest(name = "{0} nodes of {1} threads on {2}")
    @CsvSource({
        "1, 1, epoll", "2, 1, epoll", "3, 2, epoll", "8, 1, epoll",
        "1, 2, nio", "2, 1, nio", "3, 1, nio", "8, 1, nio"
    })
    void givesTheSameAnswerOnAnyCluster(int nodes, int threads, String io) throws Exception {
        assumeTrue(io.equals("nio") || OS.LINUX.isCurrentOs(), "epoll is Linux's");
        shell.variables.put("DSM_IO", io);

        String options = "run -n " + nodes + " --threads " + threads + " --json --consistency "
                + (threads == 1 ? "lazy-release" : "scope");
        JsonObject report = verifiedReport(shell.start(jacobi(options)).finish().succeeded());

        assertThat(report.get("nodes").getAsInt()).isEqualTo(nodes);
        assertThat(report.get("threads").getAsInt()).isEqualTo(threads);
        assertThat(report.has("seconds")).isTrue();
        for (String counter : List.of("messages", "bytes", "remoteFaults")) {
            assertThat(report.get(counter).getAsLong() > 0).as(counter).isEqualTo(nodes > 1);
        }
    }

    @Test
    void keepsTheJvmsOwnOutputAwayFromTheJson() throws Exception {
        Result result =
                shell.start(jacobi("run -n 2 --json -J-Xlog:gc -J-XX:+UseG1GC")).finish();

        verifiedReport(result.out());
        assertThat(result.err()).containsPattern("\\[1] .*Using G1");
    }

    @Test
    void runsAloneAndReportsAsTextWhenNothingIsSet() throws Exception {
        assertThat(shell.start(jacobi("node")).finish().succeeded())
                .containsPattern("verified +true")
                .containsPattern("checksum +" + CHECKSUM);
    }

    @Test
    void formsAClusterOfNodesThatWereStartedApart() throws Exception {
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"))) {
            shell.variables.put("DSM_COORDINATOR", "127.0.0.1:" + free.getLocalPort());
        }
        shell.variables.put("DSM_NODES", "2");
        Running unranked = shell.start(jacobi("node --json"));
        shell.variables.put("DSM_RANK", "0");
        Running first = shell.start(jacobi("node --json"));

        assertThat(verifiedReport(first.finish().succeeded()).get("nodes").getAsInt())
                .isEqualTo(2);
        assertThat(unranked.finish().succeeded()).isEmpty();
    }
}
