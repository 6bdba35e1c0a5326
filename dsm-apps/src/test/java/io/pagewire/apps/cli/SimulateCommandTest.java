package io.pagewire.apps.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.pagewire.apps.kernel.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateCommandTest {
    private static final String JACOBI = " jacobi --size 256 --steps 10";

    private static JsonElement run(String line) throws Throwable {
        PrintStream out = System.out;
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        System.setOut(new PrintStream(text, true, UTF_8));
        try {
            Main.execute(List.of(line.split(" ")));
        } finally {
            System.setOut(out);
        }
        return JsonParser.parseString(text.toString(UTF_8));
    }

    private static JsonObject simulate(String arguments) throws Throwable {
        return run("simulate --json " + arguments).getAsJsonObject();
    }

    private static double seconds(String arguments) throws Throwable {
        return simulate(arguments).get("seconds").getAsDouble();
    }

    @Test
    void aReportSaysHowItWasModelledAndRepeatsExactly() throws Throwable {
        String arguments = "-n 5 --threads 2 --seed 7 --fabric origin2000 water --size 64 --steps 2";
        JsonObject report = simulate(arguments);

        assertThat(report.toString())
                .contains("\"verified\":true", "\"modelled\":true", "counted bytecodes at 195 MHz", "\"seed\":7");
        assertThat(simulate(arguments)).isEqualTo(report);
    }

    @Test
    void computeFollowsTheClockAndTheScale() throws Throwable {
        double base = seconds("--fabric treadmarks-atm" + JACOBI);

        assertThat(seconds("--fabric treadmarks-atm --set processor-clock=80MHz" + JACOBI))
                .isCloseTo(base / 2, withinPercentage(0.1));
        assertThat(seconds("--fabric treadmarks-atm --compute-scale 3" + JACOBI))
                .isCloseTo(base * 3, withinPercentage(0.1));
    }

    @Test
    void measuredComputeStatesItsFactor() throws Throwable {
        assertThat(simulate("-n 2 --fabric treadmarks-atm --compute measured" + JACOBI)
                        .toString())
                .contains("\"verified\":true", "processor time, times 200");
    }

    @Test
    void benchComparesWithPlainJavaOnTheSameProcessor(@TempDir Path folder) throws Throwable {
        Path plot = folder.resolve("speedup.svg");
        List<Double> speedups =
                run("bench --json -n 1,4 --fabric t3d --plot " + plot + JACOBI).getAsJsonArray().asList().stream()
                        .map(row -> row.getAsJsonObject().get("speedup").getAsDouble())
                        .toList();

        assertThat(speedups.get(0)).isBetween(0.95, 1.0);
        assertThat(speedups.get(1)).isBetween(3.0, 4.0);
        assertThat(plot).content(UTF_8).contains("modelled on t3d", JACOBI.strip());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            simulate -n 2 jacobi                                  | --fabric PROFILE is missing
            simulate -n 0 --fabric t3d jacobi                     | -n is 0
            simulate -n 9 --fabric sgi-4d480 jacobi               | sgi-4d480
            simulate --fabric t3d --compute guessed jacobi        | guessed
            simulate --fabric t3d --compute-scale NaN jacobi      | --compute-scale is NaN
            simulate --fabric t3d jacobi --size 2                 | --size is 2
            bench --fabric t3d --warm-up 1 jacobi                 | do not go with --fabric
            bench --seed 2 jacobi                                 | --fabric PROFILE is missing
            """)
    void refusesBadUsage(String line, String message) {
        assertThatThrownBy(() -> run(line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
