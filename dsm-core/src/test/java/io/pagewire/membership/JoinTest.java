package io.pagewire.membership;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.jvm.SimulatedJob;
import io.pagewire.net.Host;
import io.pagewire.net.SocketAddresses;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import io.pagewire.node.Node;
import io.pagewire.sim.SimNode;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinTest {
    private final Simulation simulation =
            new Simulation(7, Faults.NONE.loss(0.1).maxDatagramBytes(300));
    private final List<Host> hosts = new ArrayList<>();
    private final List<Integer> ranks = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();

    @Test
    void nodesStartInAnyOrderAndThoseWithoutARankGetTheFreeOnes() {
        start(5000, nodes(80).rank(0));
        start(6000, nodes(80).rank(1));
        for (int i = 2; i < 80; i++) start(i * 50L, nodes(80));
        run();
        assertThat(ranks).hasSize(80).doesNotHaveDuplicates().allMatch(rank -> rank < 80);
    }

    @Test
    void strangersAreRefusedWithoutHarmToTheJob() {
        start(0, nodes(3).rank(0));
        start(0, nodes(3).rank(1));
        start(1000, nodes(3).rank(1));
        start(2000, nodes(4).rank(2));
        start(3000, nodes(3).rank(2).job("other"));
        start(4000, nodes(3).rank(2));
        start(5000, nodes(3));
        run();
        assertThat(ranks).containsExactlyInAnyOrder(0, 1, 2);
        assertThat(refusals)
                .containsExactly(
                        "rank 0 refused this node: rank 1 is taken",
                        "rank 0 refused this node: its job has 3 nodes, not 4",
                        "rank 0 refused this node: it runs another job (DSM_JOB differs)",
                        "rank 0 refused this node: all 3 nodes have joined");
    }

    @Test
    void aNodeThatGaveUpAndStartsAgainGetsItsPlaceBack() {
        start(0, nodes(3).rank(0));
        start(0, nodes(3).rank(1).joinTimeout(Duration.ofSeconds(1)));
        start(1500, nodes(3).rank(1));
        start(4000, nodes(3).rank(2));
        run();
        assertThat(ranks).containsExactlyInAnyOrder(0, 1, 2);
        assertThat(refusals).singleElement().asString().contains("did not form within 1 s");
    }

    @Test
    void aTimeoutSaysWhoIsMissing() {
        start(0, nodes(4).rank(0));
        start(0, nodes(4).rank(2));
        run();
        assertThat(refusals)
                .hasSize(2)
                .containsOnly("the cluster did not form within 8 s: 2 of 4 nodes have joined; missing rank 1, 3");
    }

    @Test
    void aTimeoutSaysWhenRankZeroIsMissing() {
        hosts.add(simulation.addHost());
        start(0, nodes(2).rank(1));
        run();
        assertThat(refusals).singleElement().asString().contains("no rank 0 answers at");
    }

    @Test
    void aTimeoutSaysWhoCameWithoutARank() {
        start(0, nodes(4).rank(0));
        start(0, nodes(4).rank(2));
        start(0, nodes(4));
        run();
        assertThat(refusals)
                .hasSize(3)
                .containsOnly("the cluster did not form within 8 s: 3 of 4 nodes have joined; nobody asked for rank"
                        + " 1, 3; without a rank came " + SocketAddresses.describe(address(2)));
    }

    @Test
    void aSecondRankZeroIsRefusedBeforeAndAfterTheJobHasFormed() {
        start(0, nodes(2).rank(0));
        start(0, nodes(2).rank(0));
        start(3000, nodes(2));
        start(5000, nodes(2).rank(0));
        run();
        assertThat(ranks).containsExactlyInAnyOrder(0, 1);
        assertThat(refusals).hasSize(2).containsOnly("rank 0 refused this node: rank 0 is taken");
    }

    @Test
    void rankZeroIsFoundAmongSeveralAddressesThatComeLateAndChange() {
        start(0, nodes(2).rank(0));
        Host nobody = simulation.addHost();
        start(0, nodes(2), () -> {
            long nowMs = hosts.get(1).nanoTime() / 1_000_000;
            if (nowMs < 2000) return List.of();
            InetSocketAddress wrong = nobody.port().address();
            return nowMs < 4000 ? List.of(wrong) : List.of(wrong, address(0));
        });
        run();
        assertThat(ranks).containsExactlyInAnyOrder(0, 1);
    }

    @Test
    void eachNodeLearnsWhoSharesItsHostItsCoresAndItsContainer() {
        List<Site> sites =
                List.of(site(1, 10, 0, 127), site(1, 10, 127, 1023), site(1, 11, 63, 64), site(2, 10, 0, 127));
        Neighbours[] found = new Neighbours[sites.size()];
        for (int rank = 0; rank < sites.size(); rank++) {
            Site site = sites.get(rank);
            start(0, nodes(4).rank(rank), new Whereabouts() {
                @Override
                public List<InetSocketAddress> coordinators() {
                    return List.of(address(0));
                }

                @Override
                public Site site() {
                    return site;
                }

                @Override
                public void onJoined(Roster roster) {
                    found[roster.rank()] = roster.neighbours();
                }
            });
        }
        run();
        assertThat(found)
                .containsExactly(
                        new Neighbours(3, 2, 2),
                        new Neighbours(3, 2, 2),
                        new Neighbours(3, 1, 1),
                        new Neighbours(1, 1, 1));
    }

    @Test
    void aTimeoutSaysThatRankZeroStoppedAnswering() {
        start(0, nodes(3).rank(0));
        start(0, nodes(3).rank(1));
        simulation.after(Duration.ofMillis(2500).toNanos(), () -> simulation.hold(0, 1));
        run();
        assertThat(refusals)
                .contains("the cluster did not form within 8 s: rank 0 stopped answering 5 s ago; it last said:"
                        + " 2 of 3 nodes have joined; missing rank 2");
    }

    @Test
    void aNodeThatStoppedAskingNoLongerCounts() {
        start(0, nodes(4).rank(0));
        start(0, nodes(4).rank(1).joinTimeout(Duration.ofSeconds(1)));
        start(0, nodes(4).rank(2).joinTimeout(Duration.ofSeconds(5)));
        run();
        String prefix = "the cluster did not form within ";
        assertThat(refusals)
                .endsWith(
                        prefix + "5 s: 2 of 4 nodes have joined; missing rank 1, 3; came but stopped asking: rank 1",
                        prefix + "8 s: 1 of 4 nodes have joined; missing rank 1, 2, 3; came but stopped asking:"
                                + " rank 1, rank 2");
    }

    private static Site site(long kernel, long container, int core, int otherCore) {
        return new Site(kernel, container, BigInteger.ZERO.setBit(core).setBit(otherCore));
    }

    private InetSocketAddress address(int host) {
        return hosts.get(host).port().address();
    }

    private static DsmConfig.Builder nodes(int count) {
        return DsmConfig.builder().nodes(count).coordinator("simulated:1").joinTimeout(Duration.ofSeconds(8));
    }

    private void start(long atMs, DsmConfig.Builder settings) {
        start(atMs, settings, () -> List.of(address(0)));
    }

    private void start(long atMs, DsmConfig.Builder settings, Whereabouts whereabouts) {
        Host host = simulation.addHost();
        hosts.add(host);
        long nonce = hosts.size();
        SimNode clock = new SimNode(null, host);
        host.fork("node", () -> {
            clock.at(atMs);
            try (Node node = Node.join(host, settings.build(), SimulatedJob.defaultTuning(80), whereabouts, nonce)) {
                ranks.add(node.rank());
                node.barrier();
                clock.at(9000);
            } catch (DsmException e) {
                refusals.add(e.getMessage());
            }
        });
    }

    private void run() {
        simulation.run(Duration.ofMinutes(1).toNanos());
    }
}
