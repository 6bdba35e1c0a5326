package io.pagewire.net.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.fabric.engine.Design;
import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.profile.ProfileFiles;
import io.pagewire.net.fabric.routing.Hops;
import io.pagewire.net.fabric.routing.Routes;
import io.pagewire.net.fabric.routing.Routing;
import io.pagewire.net.fabric.topology.Metrics;
import io.pagewire.net.fabric.traffic.Pattern;
import io.pagewire.net.fabric.traffic.Sweep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileTest {
    @TempDir
    Path folder;

    private Profile fromText(String text) throws IOException {
        return Profile.load(
                Files.writeString(folder.resolve("mine.profile"), text).toString(), Map.of());
    }

    private Profile fromGraph(String lines) throws IOException {
        Files.writeString(folder.resolve("net.txt"), lines.replace("/", "\n"));
        return fromText("topology = graph\ngraph = net.txt\nlink-bandwidth = 1 GB/s\nlink-delay = 100 ns");
    }

    @Test
    void aCopyOfABuiltInProfileIsTheSameMachineHoweverItIsSaved() throws IOException {
        String text = ProfileFiles.find("origin2000").text();

        Profile copy = fromText("\uFEFF" + text.replace("\n", " \r\n").replace("link-bandwidth =", "Link_Bandwidth:"));

        assertThat(copy.name()).isEqualTo("mine");
        assertThat(copy.hardware()).isEqualTo(Rig.profile("origin2000", "").hardware());
    }

    @Test
    void unitsTellBitsFromBytes() {
        assertThat(Rig.textbook("link-bandwidth=8Gb/s link-delay=0.003us").hardware())
                .isEqualTo(Rig.textbook("").hardware());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            colour=red                       | unknown key 'colour'
            vcs=0                            | vcs must be a whole number from 1 to 32, not '0'
            k=99999999999999999999           | k must be a whole number
            link-delay=5                     | link-delay must be a time such as 41 ns
            link-delay=-1ns                  | link-delay must be from 0 to 10 s
            link-delay=1,5ns                 | link-delay must have a point for decimals
            link-bandwidth=100mb/s           | B for bytes, b for bits
            link-bandwidth=0                 | link-bandwidth must be from 1 kB/s
            link-bandwidth=auto              | link-bandwidth is missing
            topology=star                    | topology must be one of bus, crossbar
            multicast=maybe                  | multicast must be yes or no
            switching=cut-through flits-per-vc=4 | flits-per-vc = 4 is less than the 8 flits of a packet
            switching=circuit multicast=yes  | multicast = yes does not go with circuit
            bit-error-rate=0.5               | bit-error-rate = 0.5 would corrupt
            switching=circuit header-bytes=16 bit-error-rate=0.2 | more than nine probes in ten
            routing=random-up                | routing = random-up does not fit a 4x4 mesh
            topology=one-way-ring routing=up-down | routing = up-down does not fit
            routing=minimal-adaptive vcs=1   | vcs = 1 is too few
            k=3                              | k = 3 has room for 9 nodes, not 16
            k=4096 n=12                      | k = 4096 makes more than 4096 nodes
            max-nodes=8                      | set max-nodes=16
            topology=hypercube k=3           | k = 3 does not fit a hypercube
            topology=complete k=4096         | has more than 1048576 ports
            topology=crossbar n=8            | n = 8 means nothing to a crossbar without k
            up-ports=2                       | up-ports = 2 needs topology = fat-tree
            degree=4                         | degree = 4 needs topology = chordal-ring
            topology=ring chord=3            | chord = 3 needs topology = chordal-ring
            topology=tree nodes-per-router=2 | nodes-per-router = 2 does not apply to a tree
            topology=graph                   | graph is missing
            """)
    void aBadValueGetsItsKeyAndTheCause(String overrides, String message) {
        assertThatThrownBy(() -> Rig.textbook(overrides).requireNodes(16))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining(message);
    }

    @Test
    void onlyRepliesNeedAnEvenNumberOfVirtualChannels() {
        Profile flash = Rig.profile("flash", "vcs=1");

        assertThat(flash.checkedDesign(64).hardware().classes()).isEqualTo(1);
        assertThatThrownBy(flash::withReplies).hasMessageContaining("vcs = 1 must be even");
    }

    @Test
    void anotherTopologyDoesNotInheritTheShapeOrTheRouting() {
        assertThat(Rig.profile("flash", "topology=hypercube").machineNodes()).isEqualTo(64);
        assertThat(Rig.profile("flash", "n=3 topology=hypercube").machineNodes())
                .isEqualTo(8);
        assertThat(Rig.profile("t3d", "topology=Torus").settings().whole(Key.N)).isEqualTo(3);
        for (String name : ProfileFiles.BUILT_IN) {
            assertThat(Rig.profile(name, "topology=line")
                            .checkedDesign(8)
                            .topology()
                            .routers())
                    .as(name)
                    .isEqualTo(8);
        }
    }

    @Test
    void aGraphHasOneRouterForANumberAndNoneForAComment() throws IOException {
        assertThat(fromGraph("0 01/1 002/2 00").machineNodes()).isEqualTo(3);
        assertThat(fromGraph("c d#spare/d e").machineNodes()).isEqualTo(3);
    }

    @Test
    void whatAGraphWouldIgnoreIsRefused() throws IOException {
        String file = fromGraph("a b/route a b b").settings().source();

        assertThatThrownBy(() -> Rig.profile(file, "routing=up-down").design(2))
                .hasMessageContaining("routing = up-down would ignore the route at");
        assertThatThrownBy(() -> Rig.profile(file, "k=2")).hasMessageContaining("k = 2 does not apply to a graph");
    }

    @Test
    void aGraphIsReadOnce() throws IOException {
        Profile profile = fromGraph("a b");
        Files.delete(folder.resolve("net.txt"));

        assertThat(new Sweep(profile.withReplies(), 2, Pattern.BIT_COMPLEMENT, 1).zeroLoadLatencyNs())
                .isEqualTo(2 * (300 + 128));
    }

    /** Routing the hub for each of its inputs would take the cube of the size. */
    @Test
    void theCheckRoutesTheHubOfAStarOnceOrTwiceForEachTarget() throws IOException {
        Design star = fromGraph(
                        IntStream.range(1, 100).mapToObj(leaf -> "0 " + leaf).collect(Collectors.joining("/")))
                .design(100);
        Routing upDown = star.routes().direct();
        int[] atHub = {0};
        Routing counting = new Routing() {
            @Override
            public void route(int router, int state, int target, Hops hops) {
                if (router == 0) atHub[0]++;
                upDown.route(router, state, target, hops);
            }

            @Override
            public int states() {
                return upDown.states();
            }
        };
        Routes routes = new Routes(star.routes().kind(), counting, null, 0, false);

        assertThat(new Design(star.hardware(), star.topology(), routes).dependencyCycle())
                .isEmpty();
        assertThat(atHub[0]).isBetween(99, 2 * 99);
    }

    @Test
    void aBadLineGetsItsPlace() {
        assertThatThrownBy(() -> fromText("# mine\nvcs 4"))
                .hasMessageContaining("mine.profile:2: expected KEY = VALUE");
        assertThatThrownBy(() -> fromText("vcs = 4\nvcs = 2")).hasMessageContaining(":2: vcs was already set at");
        assertThatThrownBy(() -> fromText("")).hasMessageContaining("mine.profile: topology is missing");
        assertThatThrownBy(() -> Profile.load("orign", Map.of())).hasMessageContaining("origin2000, flash");
    }

    @Test
    void aGraphIsFoundBesideItsProfileAndFollowsItsOwnRoutes() throws IOException {
        String square = "from,to/a,b/b -- c/c d # the far side/d;a/nodes a b/";

        assertThat(Metrics.of(fromGraph(square).design(2).topology())).isEqualTo(new Metrics(4, 2, 1, 0.5));
        assertThat(new Rig(fromGraph(square), 2).latencyNs(0, 1, 1)).isEqualTo(301);
        assertThat(new Rig(fromGraph(square + "route a b d/route d b c"), 2).latencyNs(0, 1, 1))
                .isEqualTo(501);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                          | net.txt: has no links
            a b/c d                     | has no path from 'c' to 'a'
            a -> b                      | has no path from 'b' to 'a'
            a b/a a                     | net.txt:2: a link needs two different routers
            0 1/1 NaN                   | net.txt:2: routers must all have numbers or all have names
            a b 5                       | net.txt:1: expected 'A B'
            a b/nodes c                 | net.txt:2: router 'c' has no links
            a b/b c/route a c c         | net.txt:3: the route takes a link that the graph does not have
            a b/b c/route a a b         | net.txt:3: the route starts at its own destination
            a b/b c/nodes a/route a c b | net.txt:4: the route's destination has no node
            a b/route a b b/route a b b | net.txt:3: the route was already given at
            01 1                        | net.txt:1: a link needs two different routers
            a b/b c/route b c a         | go round in a loop
            """)
    void aBadGraphGetsItsLineAndTheCause(String lines, String message) {
        assertThatThrownBy(() -> fromGraph(lines).requireNodes(fromGraph(lines).machineNodes()))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining(message);
    }
}
