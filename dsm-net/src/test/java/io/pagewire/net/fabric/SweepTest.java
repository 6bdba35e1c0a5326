package io.pagewire.net.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.net.fabric.traffic.LoadPoint;
import io.pagewire.net.fabric.traffic.Pattern;
import io.pagewire.net.fabric.traffic.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
    private static final Path REFERENCE = Path.of("../../shared/fabric");

    @ParameterizedTest
    @CsvSource({
        "k=8, TRANSPOSE, 40.25",
        "k=4 n=3, BIT_COMPLEMENT, 44",
        "topology=hypercube n=6, BIT_REVERSAL, 29",
        "topology=butterfly k=4 n=3, UNIFORM, 24"
    })
    void withNoLoadAHopTakesFiveCycles(String keys, Pattern pattern, double latency) {
        assertThat(new Sweep(Rig.textbook(keys), 64, pattern, 1).zeroLoadLatencyNs())
                .isEqualTo(latency);
    }

    /** Karol, Hluchyj and Morgan found 0.655 for an input-queued switch of four ports. */
    @Test
    void blockingAtTheHeadOfTheLineLimitsACrossbar() {
        Profile crossbar = Rig.textbook("topology=crossbar vcs=1 packet-bytes=1 router-cycle=0");

        LoadPoint overload = new Sweep(crossbar, 4, Pattern.UNIFORM, 1).at(1, 1000, 30_000);

        assertThat(overload.accepted()).isCloseTo(0.655, withinPercentage(2));
    }

    @Test
    void aBusSaturatesAtOneFlitACycleForAll() {
        Sweep sweep = new Sweep(Rig.textbook("topology=bus"), 8, Pattern.UNIFORM, 1);

        assertThat(sweep.saturationLoad()).isBetween(0.09, 0.125);
        assertThat(sweep.at(1, 1000, 3000).accepted()).isCloseTo(0.125, withinPercentage(2));
        assertThat(sweep.at(1, 1000, 3000).drained()).isFalse();
    }

    /** Two loads of each network. {@code dsm fabric compare} has them all, and saturation. */
    @Test
    void agreesWithBookSim() throws IOException {
        assumeTrue(Files.isDirectory(REFERENCE));
        List<Map<String, String>> results = rows("results.csv");
        for (Map<String, String> network : rows("configurations.csv")) {
            Map<String, String> keys = new HashMap<>(network);
            keys.keySet().retainAll(List.of("topology", "k", "n", "routing", "vcs", "flits_per_vc", "vc_reuse"));
            Sweep sweep = new Sweep(
                    Profile.load(Profile.TEXTBOOK, keys), 64, Pattern.named(network.getOrDefault("traffic", "")), 1);
            List<Map<String, String>> curve = results.stream()
                    .filter(row -> row.getOrDefault("config", "").equals(network.get("config")))
                    .toList();
            for (int row : new int[] {2, 4}) {
                double load = Double.parseDouble(curve.get(row).getOrDefault("offered_load", ""));
                double latency = Double.parseDouble(curve.get(row).getOrDefault("mean_latency", ""));

                assertThat(sweep.at(load, 2000, 9000).meanLatencyNs())
                        .as("%s at %s", network.get("config"), load)
                        .isCloseTo(latency, withinPercentage(row == 2 ? 3 : 8));
            }
        }
    }

    private static List<Map<String, String>> rows(String file) throws IOException {
        List<String[]> lines = Files.readAllLines(REFERENCE.resolve(file)).stream()
                .map(line -> line.split(",", -1))
                .toList();
        return lines.stream()
                .skip(1)
                .map(cells -> IntStream.range(0, cells.length)
                        .boxed()
                        .collect(Collectors.toMap(i -> lines.get(0)[i], i -> cells[i])))
                .toList();
    }
}
