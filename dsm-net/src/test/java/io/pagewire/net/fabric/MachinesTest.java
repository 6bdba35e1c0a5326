package io.pagewire.net.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.pagewire.net.fabric.profile.ProfileFiles;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The built-in profiles against their machines' published figures. */
class MachinesTest {
    static List<String> names() {
        return ProfileFiles.BUILT_IN;
    }

    /** From node 0 to each other node in turn, with both hosts' overheads. */
    private static double meanOneWayNs(Profile profile, int nodes, int bytes) {
        Rig rig = new Rig(profile, nodes);
        double inFabric = IntStream.range(1, nodes)
                .mapToLong(to -> rig.latencyNs(0, to, bytes))
                .average()
                .orElseThrow();
        return profile.sendOverheadNs(bytes) + inFabric + profile.receiveOverheadNs(bytes);
    }

    @ParameterizedTest
    @MethodSource("names")
    void carriesPagesBetweenAllOfItsNodes(String name) {
        Profile profile = Rig.profile(name, "");
        for (int nodes : new int[] {1, 3, Math.min(70, profile.maxNodes())}) {
            Rig rig = new Rig(profile.withReplies(), nodes);
            for (int node = 0; node < nodes; node++) rig.fabric.send(0, node, nodes - 1 - node, 1024, node % 2 == 0, 0);
            rig.fabric.multicast(0, 0, IntStream.range(0, nodes).toArray(), 300, 1);

            assertThat(rig.drain()).hasSize(2 * nodes);
        }
    }

    @Test
    void theOriginMoves613MegabytesASecondAndAnswersIn775Nanoseconds() {
        Profile origin = Rig.profile("origin2000", "");

        assertThat(16_384 * 1e3 / meanOneWayNs(origin, 4, 16_384)).isCloseTo(613, withinPercentage(2));
        Rig rig = new Rig(origin.withReplies(), 4);
        double inFabric = IntStream.range(1, 4)
                .mapToLong(home -> rig.latencyNs(0, home, 16) + rig.latencyNs(home, 0, 128, true))
                .average()
                .orElseThrow();
        long inHosts = IntStream.of(16, 128)
                .mapToLong(bytes -> origin.sendOverheadNs(bytes) + origin.receiveOverheadNs(bytes))
                .sum();
        assertThat(inFabric + inHosts).isCloseTo(775, withinPercentage(2));
    }

    @Test
    void treadMarksAnswersIn500MicrosecondsOr670ThroughAHandler() {
        Profile atm = Rig.profile("treadmarks-atm", "");

        double roundTripNs = 2 * meanOneWayNs(atm, 8, 32);

        assertThat(roundTripNs).isCloseTo(500_000, withinPercentage(2));
        assertThat(roundTripNs + atm.interruptNs()).isCloseTo(670_000, withinPercentage(2));
    }

    @Test
    void theAtmSwitchCarriesNoMoreThanItsTotal() {
        Rig rig = new Rig(Rig.profile("treadmarks-atm", ""), 48);
        for (int node = 0; node < 48; node++) rig.fabric.send(0, node, node ^ 1, 200 * 44 - 8, false, 0);

        assertThat(48 * 200 * 53 * 8.0 / rig.lastArrivalNs()).isCloseTo(1.2, withinPercentage(2));
    }

    @ParameterizedTest
    @CsvSource({"cm5, 16.5, 6.0, 6.2, 0.125", "paragon, 20.5, 5.9, 8.3, 0.007", "t3d, 0.85, 0.40, 0.40, 0.007"})
    void hasItsLogGpParameters(String name, double latency, double overhead, double gap, double gapPerByte) {
        Profile profile = Rig.profile(name, "");
        for (int bytes : new int[] {1, 16, 128, 256, 4096}) {
            double laterBytes = (bytes - 1) * gapPerByte;
            assertThat(meanOneWayNs(profile, 64, bytes) / 1e3)
                    .as("%d bytes", bytes)
                    .isCloseTo(2 * overhead + latency + laterBytes, withinPercentage(0.5));

            Rig burst = new Rig(profile, 64);
            for (int i = 0; i <= 100; i++) burst.fabric.send(0, 0, 9, bytes, false, i);
            assertThat((burst.lastArrivalNs() - burst.deliveries.get(0).ns()) / 1e5)
                    .as("a burst of %d bytes each", bytes)
                    .isCloseTo(gap + laterBytes, withinPercentage(0.5));
        }
        // The byte after a full packet also waits for that packet's header.
        assertThat(meanOneWayNs(profile, 64, 129) / 1e3)
                .isCloseTo(2 * overhead + latency + 128 * gapPerByte, withinPercentage(5));

        Rig stream = new Rig(profile, 64);
        assertThat((stream.latencyNs(0, 9, 65_536) - stream.latencyNs(0, 9, 32_768)) / 32_768e3)
                .isCloseTo(gapPerByte, withinPercentage(1));
    }
}
