package io.pagewire.netns;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Nodes that find each other on the networks that users have. Each host has an /etc/hosts of its own. */
@EnabledOnOs(OS.LINUX)
class AddressingTest {
    private static final int LIMIT_SECONDS = 60;
    private static final String DOCKER0 = "172.17.0.1";

    private record Started(Process process, Path log) {
        String output() throws IOException, InterruptedException {
            assertThat(process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS))
                    .as(Files.readString(log))
                    .isTrue();
            return Files.readString(log);
        }

        /** Waits until the node has had time to see the network as it is now. */
        void awaitFirstTry() throws IOException, InterruptedException {
            for (int i = 0; i < 10 * LIMIT_SECONDS && !Files.readString(log).contains("joining"); i++) {
                Thread.sleep(100);
            }
            Thread.sleep(1000);
        }
    }

    @TempDir
    Path folder;

    private final Lan lan = new Lan();
    private int started;

    @AfterEach
    void disconnect() throws IOException {
        lan.close();
    }

    @Test
    void aNameMayBeLoopbackAtHomeAndElsewhereComeLateOrChangeOrIncludeDockersBridge() throws Exception {
        connect(3);
        for (int host = 0; host < 3; host++) {
            lan.configure(host, "link add docker0 up type bridge", "address add " + DOCKER0 + "/16 dev docker0");
        }
        Files.writeString(hostsFile(0), "127.0.1.1 job_head_1\n");
        Files.writeString(hostsFile(1), "198.51.100.77 job_head_1\n");
        // Less than the 30 s for which the JVM would keep the wrong address.
        String job = "DSM_NODES=4 DSM_COORDINATOR=job_head_1:7400 DSM_JOIN_TIMEOUT=25s";
        List<Started> nodes =
                List.of(start(0, job + " DSM_RANK=0"), start(0, job), start(1, job), start(2, job + " DSM_IO=nio"));
        nodes.get(2).awaitFirstTry();
        Files.writeString(hostsFile(1), DOCKER0 + " job_head_1\n" + Lan.address(0) + " job_head_1\n");
        Files.writeString(hostsFile(2), Lan.address(0) + " job_head_1\n");
        assertDoneWithMulticast(nodes);
    }

    @Test
    void ipv6CarriesAJobWhoseRouteComesLateAndASecondRankZeroIsRefused() throws Exception {
        connect(3);
        for (int host = 0; host < 2; host++) addIpv6(host);
        String job = "DSM_NODES=3 DSM_COORDINATOR=[2001:db8::1]:7400";
        List<Started> nodes =
                List.of(start(0, job + " DSM_RANK=0"), start(1, job + " DSM_IO=nio DSM_BIND=lan:7401"), start(2, job));
        assertThat(start(1, job + " DSM_RANK=0").output()).contains("rank 0 refused this node: rank 0 is taken");
        nodes.get(2).awaitFirstTry();
        addIpv6(2);
        assertDoneWithMulticast(nodes);
    }

    @Test
    void aHostWithoutIpv4MovesADualStackJobToIpv6() throws Exception {
        connect(3);
        lan.configure(2, "address flush dev lan scope global");
        for (int host = 0; host < 3; host++) {
            addIpv6(host);
            Files.writeString(hostsFile(host), Lan.address(0) + " head\n2001:db8::1 head\n");
        }
        String job = "DSM_NODES=3 DSM_COORDINATOR=head:7400 DSM_RANK=";
        List<Started> nodes = List.of(start(0, job + 0), start(1, job + 1), start(2, job + 2));
        for (int rank = 0; rank < 3; rank++) {
            assertThat(nodes.get(rank).output()).contains("rank " + rank + " is done");
        }
    }

    @Test
    void aChosenInterfaceAlsoServesNodesThatKnowRankZeroAsLoopback() throws Exception {
        connect(2);
        Files.writeString(hostsFile(0), "127.0.1.1 head\n");
        Files.writeString(hostsFile(1), Lan.address(0) + " head\n");
        String job = "DSM_NODES=3 DSM_COORDINATOR=head:7400 DSM_BIND=lan";
        assertDoneWithMulticast(List.of(start(0, job + " DSM_RANK=0"), start(0, job), start(1, job)));
    }

    @Test
    void theCoordinatorsAddressMayOnlyLeadToRankZero() throws Exception {
        connect(2);
        lan.configure(0, "route add local 203.0.113.7 dev lo");
        lan.configure(1, "route add 203.0.113.7 via " + Lan.address(0));
        String job = "DSM_NODES=2 DSM_COORDINATOR=203.0.113.7:7400";
        Started first = start(0, job + " DSM_RANK=0");
        first.awaitFirstTry();
        assertThat(start(1, job).output()).contains("rank 1 is done");
        assertThat(first.output()).contains("rank 0 is done");
    }

    @Test
    void aTimeoutSaysWhatIsWrongWithTheAddress() throws Exception {
        connect(1);
        String job = "DSM_NODES=2 DSM_JOIN_TIMEOUT=2s DSM_COORDINATOR=";
        Started unknown = start(0, job + "head:7400");
        Started unrouted = start(0, job + "203.0.113.7:7400");
        Started misplaced = start(0, job + Lan.address(5) + ":7400 DSM_RANK=0");
        Started moved = start(0, job + Lan.address(0) + ":7402 DSM_RANK=0 DSM_BIND=:7401");
        assertThat(moved.output())
                .contains("listens on " + Lan.address(0) + ":7401 (DSM_BIND)", "at " + Lan.address(0) + ":7402");
        assertThat(unknown.output()).contains("DSM_COORDINATOR names the host head, which is unknown");
        assertThat(unrouted.output()).contains("there is no route to 203.0.113.7");
        assertThat(misplaced.output()).contains("missing rank 1", "this host has no address " + Lan.address(5));
    }

    private static void assertDoneWithMulticast(List<Started> nodes) throws IOException, InterruptedException {
        StringBuilder all = new StringBuilder();
        for (Started node : nodes) all.append(node.output());
        for (int rank = 0; rank < nodes.size(); rank++) assertThat(all).contains("rank " + rank + " is done");
        assertThat(all)
                .containsPattern("rank 0 is done, after \\d{3,} multicasts")
                .doesNotContain("falls back");
    }

    private void connect(int hosts) throws IOException {
        lan.connect(hosts);
        for (int host = 0; host < hosts; host++) {
            lan.configure(host, "link set lo up");
            Files.writeString(hostsFile(host), "");
        }
    }

    private void addIpv6(int host) throws IOException {
        lan.configure(host, "address add 2001:db8::" + (host + 1) + "/64 dev lan nodad");
    }

    private Path hostsFile(int host) {
        return folder.resolve("hosts" + host);
    }

    /** Each process in a namespace has mounts of its own, so the machine's /etc/hosts is not touched. */
    private Started start(int host, String settings) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "sh",
                "-c",
                "mount --bind \"$0\" /etc/hosts && exec env \"$@\"",
                hostsFile(host).toString()));
        command.add("DSM_SECRET=only-for-this-test");
        command.addAll(List.of(settings.split(" ")));
        command.addAll(Lan.java(Member.class));
        Path log = folder.resolve(started++ + ".log");
        return new Started(lan.start(host, command, log), log);
    }
}
