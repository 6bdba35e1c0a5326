package io.pagewire;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.jvm.SimulatedJob;
import io.pagewire.membership.Whereabouts;
import io.pagewire.net.Host;
import io.pagewire.net.secure.Secret;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import io.pagewire.node.Node;
import io.pagewire.sim.SimCluster;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The secret as a setting, and what two nodes say when theirs differ. */
class SecretTest {
    private static final String TEXT = "0123456789abcdefghijklmnopqrstuvwxyz";
    private static final String TIMED_OUT = "did not form";

    @TempDir
    Path folder;

    @Test
    void shouldReadTheSameSecretHoweverTheFileWasSaved() throws IOException {
        Path marked = Files.writeString(folder.resolve("marked"), "\uFEFF" + TEXT + "\r\n");
        Path wide = Files.writeString(folder.resolve("wide"), "\uFEFF" + TEXT + "\n", UTF_16LE);
        assertThat(join(with(TEXT), DsmConfig.builder().secretFile(marked))).containsOnly("joined");
        assertThat(join(with(TEXT), DsmConfig.builder().secretFile(wide))).containsOnly("joined");
    }

    @Test
    void shouldSayWhatIsWrongWithoutQuotingTheSecret() throws IOException {
        Map.of(
                        with("hunter2"), "fewer than 8",
                        with(TEXT).secretFile(folder), "both set",
                        DsmConfig.builder().secretFile(folder), "is a folder",
                        DsmConfig.builder().secretFile(folder.resolve(TEXT)), "does not exist",
                        DsmConfig.builder().secretFile(Path.of(TEXT.repeat(8))), "a file that cannot be read",
                        DsmConfig.from(Map.of("DSM_SECRET_FILE", TEXT + "\0"), new Properties()), "not a file's name",
                        inFile("empty", "\n"), "is empty",
                        inFile("huge", TEXT.repeat(200)), "more than 4096 bytes")
                .forEach((builder, cause) -> assertThatThrownBy(builder::build)
                        .hasMessageContaining(cause)
                        .hasMessageNotContainingAny(TEXT, "hunter2"));
        Properties properties = new Properties();
        properties.setProperty("dsm.secret", TEXT);
        assertThatThrownBy(() -> DsmConfig.from(Map.of(), properties))
                .hasMessageContaining("use the variable DSM_SECRET")
                .hasMessageNotContaining(TEXT);
    }

    @Test
    void shouldNameAWrongOrMissingSecretOnBothSides() {
        expect(join(with(TEXT), with(TEXT + "!")), "it has another secret", "has another secret");
        expect(join(with(TEXT), DsmConfig.builder()), "it has no secret", "has a secret, but this node has none");
        expect(join(DsmConfig.builder(), with(TEXT)), "it has a secret", "has no secret, but this node has one");
    }

    @Test
    void shouldNameAWrongOrMissingSecretWhenTheJoinTimesOutFirst() {
        Duration brief = Duration.ofSeconds(1);
        assertThat(join(brief, with(TEXT), with(TEXT + "!"))[1]).contains(TIMED_OUT, "has another secret");
        assertThat(join(brief, with(TEXT), DsmConfig.builder())[1]).contains(TIMED_OUT, "this node has none");
        assertThat(join(brief, DsmConfig.builder(), with(TEXT))[1]).contains(TIMED_OUT, "this node has one");
    }

    @Test
    void shouldShareOneSecretBetweenABuildersNodesUntilItChanges() {
        DsmConfig.Builder builder = with("a short one");
        Secret first = builder.build().secret().orElseThrow();
        assertThat(builder.build().secret()).containsSame(first);
        assertThat(builder.secret(TEXT).build().secret().orElseThrow()).matches(Secret.of(TEXT)::isSameAs);
    }

    private static void expect(String[] outcomes, String atRankZero, String atJoiner) {
        assertThat(outcomes[0]).contains(TIMED_OUT, atRankZero);
        assertThat(outcomes[1]).contains(atJoiner).doesNotContain(TIMED_OUT);
    }

    private DsmConfig.Builder inFile(String name, String text) throws IOException {
        return DsmConfig.builder().secretFile(Files.writeString(folder.resolve(name), text));
    }

    private static DsmConfig.Builder with(String secret) {
        return DsmConfig.builder().secret(secret);
    }

    private static String[] join(DsmConfig.Builder... settings) {
        return join(Duration.ofSeconds(5), settings);
    }

    private static String[] join(Duration timeout, DsmConfig.Builder... settings) {
        Simulation network = new Simulation(1, Faults.NONE.loss(0.1));
        String[] outcomes = new String[settings.length];
        Host[] hosts = {network.addHost(), network.addHost()};
        InetSocketAddress rankZero = hosts[0].port().address();
        for (int i = 0; i < hosts.length; i++) {
            int rank = i;
            DsmConfig config = settings[rank]
                    .nodes(2)
                    .rank(rank)
                    .coordinator("simulated:1")
                    .joinTimeout(timeout)
                    .build();
            config.secret().ifPresent(secret -> network.seal(rank, secret, rank));
            hosts[rank].fork("main", () -> {
                try {
                    Node.join(hosts[rank], config, SimulatedJob.defaultTuning(2), Whereabouts.at(rankZero), rank + 1)
                            .close();
                    outcomes[rank] = "joined";
                } catch (DsmException e) {
                    outcomes[rank] = e.getMessage();
                }
            });
        }
        network.run(60_000 * SimCluster.MS);
        return outcomes;
    }
}
