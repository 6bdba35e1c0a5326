package io.pagewire.apps.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.apps.fabric.Comparison.Figure;
import io.pagewire.apps.kernel.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static final Path REFERENCE = Path.of("../../shared/fabric");

    /** Short runs at two loads of each network. {@code dsm fabric compare} has them all, and saturation. */
    @Test
    void agreesWithBookSim() {
        assumeTrue(Files.isDirectory(REFERENCE));
        Map<String, List<Figure>> curves =
                Comparison.figures(REFERENCE, 1).stream().collect(Collectors.groupingBy(Figure::config));

        assertThat(curves).hasSize(8);
        for (List<Figure> curve : curves.values()) {
            for (Figure figure : List.of(curve.get(2), curve.get(4))) {
                assertThat(figure.sweep().at(figure.load(), 2000, 9000).meanLatencyNs())
                        .as("%s at %s", figure.config(), figure.load())
                        .isCloseTo(figure.reference(), withinPercentage(100 * figure.tolerance()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a   | a b | results.csv:3: config 'b' is not in configurations.csv
            a b | a   | configurations.csv:3: config 'b' has no rows in results.csv
            a a | a   | configurations.csv:3: config 'a' is there twice
            """)
    void everyRowNeedsItsCounterpart(String networks, String results, String message, @TempDir Path folder)
            throws IOException {
        Files.writeString(
                folder.resolve("configurations.csv"),
                "config,topology,k,n,routing,traffic,packet_flits,vcs,flits_per_vc,vc_reuse,saturation_load\n"
                        + rows(networks, ",mesh,2,1,dimension-order,uniform,1,4,8,tail-sent,1\n"));
        Files.writeString(
                folder.resolve("results.csv"), "config,offered_load,mean_latency\n" + rows(results, ",0.1,12\n"));

        assertThatThrownBy(() -> new Comparison(folder, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static String rows(String names, String cells) {
        return names.replace(" ", cells) + cells;
    }
}
