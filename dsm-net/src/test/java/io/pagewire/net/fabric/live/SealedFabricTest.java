package io.pagewire.net.fabric.live;

import static io.pagewire.net.Peer.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.Peer;
import io.pagewire.net.secure.SealedPort;
import io.pagewire.net.secure.Secret;
import org.junit.jupiter.api.Test;

/** A router with a secret, in simulated time. */
class SealedFabricTest {
    private static final Secret SECRET = Secret.of("the secret of a router and of its nodes");

    private final Bench bench = new Bench(Bench.ATM, 1, Impairments.NONE, SECRET);

    @Test
    void namesAWrongSecretToANodeWithLittlePatience() {
        bench.fork(host -> assertThatThrownBy(() -> FabricHost.attach(
                        host,
                        bench.address,
                        new Applicant(1, 2, 0, SECOND),
                        1,
                        Bench.JOIN_TIMEOUT_NS,
                        (trouble, wasSeated) -> new IllegalStateException(trouble)))
                .hasMessageContainingAll("has another secret", "for 1.0 s"));
        bench.sim.seal(1, Secret.of("a secret that the router does not have"), 1);
        assertThat(bench.run().summaries).isEmpty();
    }

    @Test
    void forgetsTheSessionsOfEarlierJobs() {
        for (int each = 1; each <= 3; each++) {
            int job = each;
            bench.fork(host -> {
                Peer.sleep(host, job * 20 * SECOND);
                FabricHost attached = bench.attach(host, job, 1, 0);
                Peer peer = new Peer(attached, 0, 1);
                attached.start(peer);
                peer.finish();
            });
            bench.sim.seal(job, SECRET, job);
        }
        assertThat(bench.run().summaries).hasSize(3);
        assertThat(((SealedPort) bench.routerHost.port()).sessionCount()).isEqualTo(1);
    }
}
