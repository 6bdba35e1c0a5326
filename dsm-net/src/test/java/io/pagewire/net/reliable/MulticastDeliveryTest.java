package io.pagewire.net.reliable;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Multicast;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Random mixes of unicast and multicast over random networks: every message arrives once, intact and in order. */
class MulticastDeliveryTest {
    private static final Multicast[] MODES = Multicast.values();

    @Test
    void shouldDeliverEverythingUnderAnyFaults() {
        long multicastDatagrams = 0;
        long repairs = 0;
        for (long seed = 0; seed < DeliveryTest.SEEDS / 2; seed++) {
            Cluster cluster = exchange(seed);
            assertThat(cluster.total(TransportCounts::malformed))
                    .as("seed %d", seed)
                    .isZero();
            multicastDatagrams += cluster.total(TransportCounts::multicastDatagrams);
            repairs += cluster.total(TransportCounts::repairs);
        }
        assertThat(multicastDatagrams).isGreaterThan(10L * DeliveryTest.SEEDS);
        assertThat(repairs).isPositive();
    }

    @Test
    void shouldReplayASeedExactly() {
        for (long seed = 0; seed < 5; seed++) {
            assertThat(exchange(seed).sim.fingerprint())
                    .isEqualTo(exchange(seed).sim.fingerprint());
        }
    }

    private static Cluster exchange(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int size = random.nextInt(3, 11);
        Cluster cluster = new Cluster(seed, size, DeliveryTest.anyFaults(random));
        if (random.nextInt(3) == 0) cluster.sim.setMulticast(Multicast.UNFILTERED);
        int[] addressed = new int[size];
        cluster.run(peer -> {
            for (int burst = random.nextInt(5); burst > 0; burst--) {
                peer.owning(() -> {
                    for (int i = random.nextInt(1, 6); i > 0; i--) queueAny(peer, addressed, random);
                });
                int victim = random.nextInt(size);
                switch (random.nextInt(12)) {
                    case 0 -> cluster.sim.setMulticast(victim, MODES[random.nextInt(MODES.length)]);
                    case 1 -> cluster.sim.pause(victim, random.nextLong(2 * Patience.FULL_NS));
                    case 2 -> peer.sleep(GroupPeer.RETRY_NS);
                    case 3, 4, 5 -> peer.sleep(random.nextLong(20 * Peer.MS));
                    case 6, 7 -> peer.awaitAcknowledged();
                    default -> {}
                }
            }
            peer.awaitAcknowledged();
        });
        for (Peer peer : cluster.peers) {
            assertThat(peer.errors).as("seed %d", seed).isEmpty();
            assertThat(peer.received).as("seed %d", seed).isEqualTo(addressed[peer.rank]);
        }
        return cluster;
    }

    private static void queueAny(Peer peer, int[] addressed, SplittableRandom random) {
        int size = addressed.length;
        if (random.nextInt(3) == 0) {
            int to = (peer.rank + random.nextInt(1, size)) % size;
            addressed[to]++;
            peer.queue(to, random.nextInt(1 << random.nextInt(16)));
            return;
        }
        BitSet to = new BitSet();
        double share = random.nextDouble(0.3, 1.3);
        for (int member = 0; member < size; member++) {
            to.set(member, member != peer.rank && random.nextDouble() < share);
        }
        to.stream().forEach(member -> addressed[member]++);
        peer.queue(to, size * Integer.BYTES + random.nextInt(1 << random.nextInt(11, 17)));
    }
}
