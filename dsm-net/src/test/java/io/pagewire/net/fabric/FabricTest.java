package io.pagewire.net.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.pagewire.net.fabric.Rig.Delivery;
import io.pagewire.net.fabric.engine.Message;
import io.pagewire.net.fabric.engine.Network;
import io.pagewire.net.fabric.profile.Switching;
import io.pagewire.net.fabric.profile.TopologyKind;
import io.pagewire.net.fabric.traffic.Pattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FabricTest {
    private static final String LINE = "topology=line link-bandwidth=64MB/s router-cycle=0 link-delay=200ns "
            + "node-link-delay=auto credit-delay=auto packet-bytes=128 flits-per-vc=128 send-overhead=1us ";

    /** Here a hop is any link, the two to the nodes included, as in the formula that gives these figures. */
    @ParameterizedTest
    @CsvSource({
        "cut-through, 6, 4200",
        "cut-through, 10, 5000",
        "wormhole, 6, 4200",
        "store-and-forward, 6, 14200",
        "store-and-forward, 10, 23000"
    })
    void aLonePacketTakesTheTextbookTimeWithAnySizeOfFlit(String switching, int hops, long expectedNs) {
        for (int flitBytes : new int[] {1, 16, 50, 128}) {
            Profile profile = Rig.textbook(LINE + "switching=" + switching + " flit-bytes=" + flitBytes);

            assertThat(profile.sendOverheadNs(128) + new Rig(profile, 16).latencyNs(0, hops - 2, 128))
                    .isEqualTo(expectedNs);
        }
    }

    @Test
    void aCircuitWaitsForItsProbeAndTheAnswer() {
        Rig rig = new Rig(Rig.textbook(LINE + "switching=circuit header-bytes=8 flit-bytes=16"), 16);

        long probeNs = 125;
        long dataNs = 2125;
        assertThat(rig.latencyNs(0, 4, 128)).isEqualTo(probeNs + 3 * 6 * 200 + dataNs);
    }

    @Test
    void theTextbookRouterTakesFiveCyclesAndStallsOnAShallowBuffer() {
        assertThat(new Rig(Rig.textbook(""), 64).latencyNs(0, 63, 8)).isEqualTo(5 * 14 + 14);
        assertThat(new Rig(Rig.textbook(""), 64).latencyNs(9, 9, 8)).isEqualTo(14);
        // With one slot, each flit waits for the credit loop of five cycles.
        assertThat(new Rig(Rig.textbook("flits-per-vc=1"), 64).latencyNs(9, 9, 8))
                .isEqualTo(7 + 7 * 5);
    }

    @ParameterizedTest
    @EnumSource(value = TopologyKind.class, names = "GRAPH", mode = EnumSource.Mode.EXCLUDE)
    void everyTopologyDeliversEverythingOnceAtAnySize(TopologyKind kind) {
        for (Switching switching : Switching.values()) {
            String multicast = switching == Switching.CIRCUIT ? "no" : "yes";
            Profile profile = Rig.textbook("vcs=8 reply-channels=yes topology=" + kind + " switching=" + switching
                    + " multicast=" + multicast + " router-cycle=" + switching.ordinal() % 2 + "ns");
            for (int nodes : new int[] {1, 2, 7, 40}) {
                Rig rig = new Rig(profile.withReplies(), nodes);
                List<String> expected = sendMixture(rig, nodes);

                assertThat(rig.drain().stream()
                                .map(in -> in.tag() + ">" + in.to())
                                .sorted())
                        .as("%s, %d nodes", switching, nodes)
                        .isEqualTo(expected.stream().sorted().toList());
                assertThat(rig.deliveries).isSortedAccordingTo(Comparator.comparingLong(Delivery::ns));
            }
        }
    }

    /** Odd tags are replies, and every tenth is a multicast. */
    private static List<String> sendMixture(Rig rig, int nodes) {
        SplittableRandom random = new SplittableRandom(nodes);
        List<String> expected = new ArrayList<>();
        for (int tag = 0; tag < 200; tag++) {
            int[] to =
                    random.ints(tag % 10 == 0 ? nodes : 1, 0, nodes).distinct().toArray();
            if (tag % 10 == 0) {
                rig.fabric.multicast(tag, random.nextInt(nodes), to, random.nextInt(30), tag);
            } else {
                rig.fabric.send(tag, random.nextInt(nodes), to[0], random.nextInt(30), tag % 2 == 1, tag);
            }
            for (int node : to) expected.add(tag + ">" + node);
        }
        return expected;
    }

    @Test
    void aFlowKeepsItsOrderThoughItsPacketsTakeDifferentWays() {
        Rig rig = new Rig(Rig.textbook("routing=valiant"), 64);
        for (int tag = 0; tag < 200; tag++) rig.fabric.send(0, 0, 1, 8, false, tag);

        assertThat(rig.drain().stream().map(Delivery::tag))
                .isEqualTo(IntStream.range(0, 200).boxed().toList());
    }

    @Test
    void aSeedRepeatsARunHoweverTimeIsAdvanced() {
        Profile profile = Rig.textbook("routing=valiant bit-error-rate=1e-3");
        List<Rig> rigs = List.of(new Rig(profile, 16, 1), new Rig(profile, 16, 1), new Rig(profile, 16, 2));
        rigs.forEach(rig -> sendMixture(rig, 16));
        Fabric<Integer> stepped = rigs.get(1).fabric;
        while (stepped.nextEventNs() != Long.MAX_VALUE) stepped.advanceTo(stepped.nextEventNs());

        assertThat(rigs.get(0).drain())
                .isEqualTo(rigs.get(1).deliveries)
                .isNotEqualTo(rigs.get(2).drain());
    }

    @Test
    void nothingArrivesEarlyAndALateSendStartsNow() {
        Rig rig = new Rig(Rig.textbook(""), 4);
        rig.fabric.advanceTo(1000);
        rig.fabric.send(5, 0, 0, 8, false, 0);

        rig.fabric.advanceTo(1013);
        assertThat(rig.deliveries).isEmpty();
        rig.fabric.advanceTo(1014);
        assertThat(rig.deliveries).containsExactly(new Delivery(1014, 0, 0, 0));
    }

    @Test
    void aReplyPassesQueuedRequestsOnChannelsOfItsOwn() {
        for (boolean separate : new boolean[] {true, false}) {
            Rig rig = new Rig(Rig.textbook("reply-channels=" + separate).withReplies(), 4);
            rig.fabric.send(0, 0, 1, 800, false, 0);
            rig.fabric.send(10, 0, 1, 8, true, 1);

            assertThat(rig.drain().get(0).tag()).isEqualTo(separate ? 1 : 0);
        }
    }

    @Test
    void trafficWithoutRepliesHasEveryVirtualChannel() {
        Rig marked = new Rig(Rig.textbook("vcs=2 reply-channels=yes"), 16);
        Rig plain = new Rig(Rig.textbook("vcs=2"), 16);
        sendMixture(marked, 16);
        sendMixture(plain, 16);

        assertThat(marked.drain()).isNotEmpty().isEqualTo(plain.drain());
    }

    @ParameterizedTest
    @CsvSource({"yes", "no"})
    void multicastsKeepTheirPlaceAmongUnicasts(String multicast) {
        Rig rig = new Rig(Rig.textbook("routing=valiant multicast=" + multicast), 64);
        for (int tag = 0; tag < 200; tag += 2) {
            rig.fabric.send(0, 0, 1, 8, false, tag);
            rig.fabric.multicast(0, 0, new int[] {9, 1}, 8, tag + 1);
        }

        assertThat(rig.drain().stream().filter(in -> in.to() == 1).map(Delivery::tag))
                .isEqualTo(IntStream.range(0, 200).boxed().toList());
    }

    @ParameterizedTest
    @EnumSource(value = Switching.class, names = "CIRCUIT", mode = EnumSource.Mode.EXCLUDE)
    void aLoneMulticastIsAsFastAsAUnicastUnderAnySwitching(Switching switching) {
        for (String keys : List.of("router-cycle=0", "router-cycle=1ns", "router-cycle=7ns", "topology=bus")) {
            Profile profile = Rig.textbook("multicast=yes switching=" + switching + " " + keys);
            Rig rig = new Rig(profile, 16);
            rig.fabric.multicast(0, 0, new int[] {3, 5, 15}, 8, 0);

            assertThat(rig.lastArrivalNs()).as(keys).isEqualTo(new Rig(profile, 16).latencyNs(0, 15, 8));
        }
    }

    /** In rotation, each router halves the share of the nodes further away. */
    @Test
    void priorityByAgeLetsAnOldDatagramFromAfarGoFirst() {
        for (boolean byAge : new boolean[] {true, false}) {
            Rig rig = new Rig(Rig.textbook("topology=line vcs=1 router-cycle=0 age-priority=" + byAge), 6);
            for (int node = 0; node < 5; node++) rig.fabric.send(node, node, 5, 800, false, node);

            assertThat(rig.drain().get(0).from()).isEqualTo(byAge ? 0 : 4);
        }
    }

    @Test
    void linksResendWhatTheyCorrupt() {
        Rig sound = new Rig(Rig.textbook(""), 64);
        Rig noisy = new Rig(Rig.textbook("bit-error-rate=0.01"), 64);

        assertThat(noisy.latencyNs(0, 63, 8000)).isGreaterThan(sound.latencyNs(0, 63, 8000));
        double perFlit = 1 / Math.pow(0.99, 8) - 1;
        assertThat((double) noisy.fabric.counts().resentFlits()).isCloseTo(perFlit * 8000 * 16, withinPercentage(5));
        assertThat(noisy.fabric.counts().flitHops()).isEqualTo(8000 * 15);
    }

    @Test
    void aMulticastTreeUsesEachLinkOnceAndIsAsFastAsOnePacket() {
        Profile sesame = Rig.profile("sesame", "");
        Rig rig = new Rig(sesame, 64);
        rig.fabric.multicast(0, 0, IntStream.range(1, 64).toArray(), 200, 0);

        assertThat(rig.drain()).hasSize(63);
        assertThat(rig.lastArrivalNs()).isEqualTo(new Rig(sesame, 64).latencyNs(0, 36, 200));
        assertThat(rig.fabric.links()).hasSize(1 + 63 + 63).allMatch(link -> link.flits() == 1);
    }

    @Test
    void aBusCarriesOneFrameAtATimeAndAMulticastOnce() {
        long frameNs = 1538 * 80;
        Rig pairs = new Rig(Rig.profile("brazos", ""), 8);
        for (int node = 0; node < 4; node++) pairs.fabric.send(0, node, node + 4, 1472, false, 0);
        assertThat(pairs.lastArrivalNs()).isEqualTo(4 * frameNs + 500);

        for (boolean multicasts : new boolean[] {true, false}) {
            Rig rig = new Rig(Rig.profile("brazos", "multicast=" + multicasts), 4);
            rig.fabric.multicast(0, 0, new int[] {1, 2, 3}, 1472, 0);
            assertThat(rig.lastArrivalNs()).isEqualTo((multicasts ? 1 : 3) * frameNs + 500);
        }
    }

    @Test
    void aBusServesItsStationsInTurn() {
        Rig rig = new Rig(Rig.profile("brazos", ""), 4);
        for (int frame = 0; frame < 12; frame++) rig.fabric.send(0, frame / 4, frame / 4 + 1, 100, false, 0);

        assertThat(rig.drain().stream().map(in -> String.valueOf(in.from())).collect(Collectors.joining()))
                .isEqualTo("012012012012");
    }

    @Test
    void bitReversalCrowdsOneLinkOfAButterflyUnlessItGoesByARandomNode() {
        for (int nodes : new int[] {256, 1024, 4096}) {
            assertThat(mostRoutesOnALink("destination-tag", nodes)).isEqualTo((long) Math.sqrt(nodes) / 2);
        }
        // Each packet crosses twice, so the mean is two.
        assertThat(mostRoutesOnALink("valiant", 4096)).isBetween(2L, 12L);
    }

    private static long mostRoutesOnALink(String routing, int nodes) {
        Network network = new Network(
                Rig.textbook("topology=butterfly vcs=1 routing=" + routing).design(nodes),
                1,
                (message, node, time) -> {});
        for (int node = 0; node < nodes; node++) {
            int to = Pattern.BIT_REVERSAL.destination(node, nodes, new SplittableRandom(0));
            network.submit(new Message(node, to, 1, false), 0);
        }
        network.runUntil(Long.MAX_VALUE);
        long[] most = {0};
        network.visitLinks((from, to, flits, busy) -> most[0] = Math.max(most[0], flits));
        return most[0];
    }

    @Test
    void idleRoutersAndIdleTimeCostNothing() {
        assertThat(routerTurns(4096, 1_000_000_000_000L)).isEqualTo(routerTurns(64, 1_000_000));
    }

    private static long routerTurns(int nodes, long interval) {
        Network network = new Network(Rig.textbook("").design(nodes), 1, (message, node, time) -> {});
        for (int i = 0; i < 10; i++) network.submit(new Message(0, 7, 8, false), i * interval);
        network.runUntil(20 * interval);
        assertThat(network.flitHops()).isEqualTo(10 * 8 * 8);
        assertThat(network.nextEvent()).isEqualTo(Long.MAX_VALUE);
        return network.routerTurns();
    }
}
