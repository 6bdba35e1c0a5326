package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.pagewire.apps.it.Shell.Result;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchIT extends ShellTestBase {
    private static List<JsonObject> rows(String json) {
        return JsonParser.parseString(json).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    @Test
    void listsEveryKernel() throws Exception {
        assertThat(rows(shell.dsm("list", "--json").succeeded()))
                .extracting(row -> row.get("kernel").getAsString())
                .containsExactly("barnes cholesky fft lu ocean radix water jacobi linkage quicksort sor tsp cg ep is"
                        .split(" "));
    }

    @Test
    void comparesEachClusterWithPlainJava() throws Exception {
        Result result = shell.dsm(
                "bench -n 1,2 --consistency scope --warm-up 1 -r 2 --json lu --size 100 quicksort --size 50000"
                        .split(" "));

        List<JsonObject> rows = rows(result.out());
        assertThat(result.status()).isZero();
        assertThat(rows)
                .extracting(row -> row.get("kernel").getAsString() + " " + row.get("nodes"))
                .containsExactly("lu 1", "lu 2", "quicksort 1", "quicksort 2");
        assertThat(rows).allSatisfy(row -> {
            assertThat(row.get("verified").getAsBoolean()).isTrue();
            assertThat(row.get("messages").getAsLong() > 0)
                    .isEqualTo(row.get("nodes").getAsInt() == 2);
            double ratio =
                    row.get("plainSeconds").getAsDouble() / row.get("seconds").getAsDouble();
            assertThat(row.get("speedup").getAsDouble()).isCloseTo(ratio, within(0.005 + ratio / 50));
        });
    }

    @Test
    void saysWhenThereAreMoreThreadsThanCores() throws Exception {
        String threads = Integer.toString(Runtime.getRuntime().availableProcessors() + 1);

        Result result = shell.dsm("bench", "-n", "1", "--threads", threads, "--csv", "-r", "1", "jacobi --size 20");

        assertThat(result.out()).hasLineCount(2).startsWith("kernel,").endsWith(",true,true\n");
        assertThat(result.err()).contains("more nodes or threads than this machine has cores");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "bench jacobi lu --size 0 | --size is 0",
                "bench nothing | there is no kernel 'nothing'",
                "bench -n 2,0 jacobi | -n is 0",
                "bench -r 0 jacobi | --repetitions is 0",
                "bench --csv --json jacobi | choose one",
                "bench --consistency eager jacobi | lazy-release or scope"
            })
    void refusesBadInputBeforeItRunsAnything(String command, String cause) throws Exception {
        assertThat(shell.dsm(command.split(" ")).failedWith(2)).contains(cause).doesNotContain("plain Java");
    }
}
