package io.pagewire.net.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.pagewire.net.fabric.topology.Bisection;
import io.pagewire.net.fabric.topology.Metrics;
import io.pagewire.net.fabric.topology.Topology;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyTest {
    private static Topology topology(String keys, int nodes) {
        return Rig.textbook("topology=" + keys).design(nodes).topology();
    }

    @ParameterizedTest
    @CsvSource({
        "mesh, 62, 21.3, 32",
        "torus, 32, 16, 64",
        "hypercube, 10, 5, 512",
        "ring, 512, 256, 2",
        "one-way-ring, 1023, 511.5, 2",
        "line, 1023, 341.3, 1",
        "butterfly, 9, 9, 512",
        "tree, 18, 16, 1",
        "fat-tree, 8, 7.3, 512",
        "crossbar, 0, 0, 512",
        "bus, 0, 0, 1"
    })
    void hasTheTextbookFiguresAt1024Nodes(String kind, int diameter, double meanDistance, int bisection) {
        Topology topology = topology(kind, 1024);

        assertThat(Metrics.of(topology).diameter()).isEqualTo(diameter);
        assertThat(Metrics.of(topology).meanDistance()).isCloseTo(meanDistance, within(0.05));
        assertThat(Bisection.of(topology).links()).isEqualTo(bisection);
    }

    /** Halving by number cuts about 512 links, but the width grows only as N / log N. */
    @Test
    void findsACutThatTheNumberingHides() {
        assertThat(Bisection.of(topology("de-bruijn", 1024)).links()).isLessThan(300);
    }

    @Test
    void aButterflyOf1024NodesHasTenStages() {
        Topology topology = topology("butterfly", 1024);

        assertThat(topology.routers()).isEqualTo(10 * 512);
        assertThat(topology.shape().description()).contains("10 stages");
    }

    @ParameterizedTest
    @CsvSource({
        "ring, 2, 8, 2",
        "chordal-ring degree=3, 3, 5, 4",
        "chordal-ring degree=4, 4, 3, 8",
        "barrel-shifter, 7, 2, 16",
        "complete, 15, 1, 64",
        "de-bruijn, 2, 4, 6"
    })
    void hasTheTextbookFiguresAt16Nodes(String keys, int degree, int diameter, int bisection) {
        Topology topology = topology(keys, 16);

        assertThat(Metrics.of(topology).degree()).isEqualTo(degree);
        assertThat(Metrics.of(topology).diameter()).isEqualTo(diameter);
        assertThat(Bisection.of(topology)).isEqualTo(new Bisection(bisection, true));
    }

    @ParameterizedTest
    @CsvSource({
        "mesh, 8, 2x4 mesh",
        "mesh, 32, 4x8 mesh",
        "mesh, 33, 6x6 mesh",
        "torus n=3, 1024, 8x8x16 torus",
        "mesh k=8, 5, 8x8 mesh",
        "hierarchical-hypercube, 16, 3-cube",
        "hierarchical-hypercube, 32, 4-cube",
        "hierarchical-hypercube, 512, 32 3-cubes joined by 5-cubes of meta-routers"
    })
    void growsToItsNodes(String keys, int nodes, String description) {
        assertThat(topology(keys, nodes).shape().description()).isEqualTo(description);
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 32, 64, 128, 256, 512})
    void theOriginHasSixPortsARouterAndAnEighthOfABisectionLinkAProcessor(int nodes) {
        Topology topology = Rig.profile("origin2000", "").design(nodes).topology();

        assertThat(Bisection.of(topology).links()).isEqualTo(2 * nodes / 8);
        for (int router = 0; router < topology.routers(); router++) {
            int at = router;
            long links = IntStream.range(0, topology.ports(at))
                    .filter(port -> topology.next(at, port) != Topology.NONE)
                    .count();
            assertThat(links + (at < nodes / 2 ? 2 : 0)).isLessThanOrEqualTo(6);
        }
    }

    @Test
    void theSp2CarriesItsPublishedBandwidthAcross512Ports() {
        assertThat(Bisection.of(Rig.profile("sp2", "").design(512).topology()).links() * 40)
                .isEqualTo(10_240);
    }
}
