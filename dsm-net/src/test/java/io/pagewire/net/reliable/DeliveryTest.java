package io.pagewire.net.reliable;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Faults;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** Random traffic over random networks: every message arrives once, intact and in order. */
class DeliveryTest {
    static final int SEEDS = Integer.getInteger("seeds", 400);
    private static final int[] DATAGRAM_BYTES = {128, 512, 1400, 9000, 65_507};
    private static final int[] BUFFER_BYTES = {16 << 10, 208 << 10, 4 << 20};

    @Test
    void shouldDeliverEverythingUnderAnyFaults() {
        for (long seed = 0; seed < SEEDS; seed++) {
            assertThat(exchange(seed).total(TransportCounts::malformed))
                    .as("seed %d", seed)
                    .isZero();
        }
    }

    @Test
    void shouldReplayASeedExactly() {
        for (long seed = 0; seed < 10; seed++) {
            assertThat(exchange(seed).sim.fingerprint())
                    .as("seed %d", seed)
                    .isEqualTo(exchange(seed).sim.fingerprint())
                    .isNotEqualTo(exchange(seed + 1).sim.fingerprint());
        }
    }

    static Faults anyFaults(SplittableRandom random) {
        return Faults.NONE
                .loss(0.1 * random.nextInt(4))
                .duplication(0.1 * random.nextInt(3))
                .reordering(0.15 * random.nextInt(3))
                .delay(1000, 1000L << random.nextInt(12))
                .maxDatagramBytes(DATAGRAM_BYTES[random.nextInt(DATAGRAM_BYTES.length)])
                .receiveBufferBytes(BUFFER_BYTES[random.nextInt(BUFFER_BYTES.length)]);
    }

    private static Cluster exchange(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Faults faults = anyFaults(random);
        int size = random.nextInt(2, 5);
        int rounds = random.nextInt(1, 20);
        Cluster cluster = new Cluster(seed, size, faults);
        return cluster.run(peer -> {
            for (int round = 0; round < rounds; round++) {
                for (int to = 0; to < size; to++) {
                    if (to != peer.rank) peer.send(to, random.nextInt(1 << random.nextInt(19)));
                }
                if (random.nextInt(4) == 0) peer.sleep(random.nextLong(20 * Peer.MS));
                if (random.nextInt(4) == 0) peer.awaitMessages((round + 1) * (size - 1));
            }
            peer.awaitMessages(rounds * (size - 1));
            peer.awaitAcknowledged();
            assertThat(peer.received).isEqualTo(rounds * (size - 1));
        });
    }
}
