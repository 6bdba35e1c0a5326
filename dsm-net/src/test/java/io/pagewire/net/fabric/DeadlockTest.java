package io.pagewire.net.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.fabric.engine.Design;
import io.pagewire.net.fabric.engine.Message;
import io.pagewire.net.fabric.engine.Network;
import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.routing.ChannelDependencies.Channel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the verdict of the dependency check against what the engine does under overload. */
class DeadlockTest {
    private static final int NODES = 36;
    private static final int MESSAGES = 3000;

    private static int stuckUnderOverload(Design design) {
        int[] missing = {MESSAGES};
        Network network = new Network(design, 1, (message, node, time) -> missing[0]--);
        SplittableRandom random = new SplittableRandom(1);
        int nodes = design.topology().nodes();
        for (int i = 0; i < MESSAGES; i++) network.submit(new Message(i % nodes, random.nextInt(nodes), 8, false), 0);
        network.runUntil(Long.MAX_VALUE);
        return missing[0];
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vcs=1",
                "vcs=1 routing=west-first",
                "vcs=1 routing=up-down",
                "vcs=1 routing=up-down topology=torus",
                "vcs=1 routing=up-down topology=barrel-shifter",
                "vcs=1 topology=hierarchical-hypercube n=2",
                "vcs=1 topology=fat-tree",
                "vcs=1 topology=butterfly routing=valiant",
                "vcs=2 topology=torus",
                "vcs=2 topology=one-way-ring",
                "vcs=2 routing=valiant",
                "vcs=2 routing=minimal-adaptive",
                "vcs=2 routing=minimal-adaptive vc-reuse=tail-sent switching=cut-through flits-per-vc=16",
                "vcs=3 routing=minimal-adaptive topology=torus",
                "vcs=3 topology=de-bruijn",
                "vcs=4 topology=hierarchical-ring n=3",
                "vcs=4 topology=torus routing=valiant",
                "vcs=1 switching=circuit"
            })
    void whatPassesTheCheckDrains(String keys) {
        Design design = Rig.textbook("flits-per-vc=2 " + keys).design(NODES);

        assertThat(design.dependencyCycle()).isEmpty();
        assertThat(stuckUnderOverload(design)).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vcs=1 routing=unrestricted",
                "vcs=1 topology=torus",
                "vcs=1 topology=one-way-ring",
                "vcs=1 topology=torus routing=west-first",
                "vcs=1 routing=valiant",
                "vcs=1 topology=de-bruijn",
                "vcs=2 routing=minimal-adaptive vc-reuse=tail-sent flits-per-vc=8"
            })
    void whatFailsTheCheckGetsStuck(String keys) {
        Design design = Rig.textbook("flits-per-vc=2 " + keys).design(NODES);

        List<Channel> cycle = design.dependencyCycle();

        assertThat(cycle).isNotEmpty();
        for (int i = 0; i < cycle.size(); i++) {
            assertThat(cycle.get(i).to())
                    .isEqualTo(cycle.get((i + 1) % cycle.size()).from());
        }
        assertThat(stuckUnderOverload(design)).isPositive();
    }

    @Test
    void aRefusalPrintsTheCycleAndTheCure() {
        assertThatThrownBy(() -> new Rig(Rig.textbook("topology=torus vcs=1"), 16))
                .isInstanceOf(ProfileException.class)
                .hasMessageContaining("0->1 vc0, 1->2 vc0, 2->3 vc0, 3->0 vc0")
                .hasMessageContaining("Set vcs to 2 or more");
    }

    @Test
    void upDownHasNoCycleOnAnyGraph(@TempDir Path folder) throws IOException {
        for (int seed = 0; seed < 25; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int routers = 3 + random.nextInt(30);
            StringBuilder links = new StringBuilder();
            for (int link = 1; link < 2 * routers; link++) {
                int from = link < routers ? link : 1 + random.nextInt(routers - 1);
                links.append('r')
                        .append(from)
                        .append(" r")
                        .append(random.nextInt(from))
                        .append('\n');
            }
            String file = Files.writeString(folder.resolve("graph"), links).toString();
            Design design = Profile.load(
                            Profile.TEXTBOOK,
                            Map.of("topology", "graph", "graph", file, "routing", "up-down", "vcs", "1"))
                    .design(routers);

            assertThat(design.dependencyCycle()).as("seed %d", seed).isEmpty();
            assertThat(stuckUnderOverload(design)).as("seed %d", seed).isZero();
        }
    }
}
