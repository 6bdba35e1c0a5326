package io.pagewire.membership;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.DsmConfig;
import io.pagewire.net.Transport;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;

/** Rank 0's answers, byte by byte. The codes here are literal, since other versions rely on them. */
class GreetingTest {
    private static final int JOIN = 0;
    private static final int REFUSE = 3;
    private static final InetSocketAddress RANK_ZERO = new InetSocketAddress("2001:db8::1", 7400);

    private final List<MessageWriter> answers = new ArrayList<>();
    private final List<Roster> rosters = new ArrayList<>();

    @Test
    void aLaterVersionIsToldWhyWhateverFollowsItsName() {
        greet(
                coordinator(2),
                5,
                new MessageWriter().putByte(JOIN).putLong(5).putVar(0).putText("9.9\n"));
        assertRefused("9.9?");
    }

    @Test
    void theFirstVersionIsToldWhyInAFormThatItReads() {
        MessageWriter join = new MessageWriter().putByte(JOIN).putLong(5);
        greet(coordinator(2), 5, join.putVar(2).putVar(0).putLong(0).putVar(127));
        assertRefused("1.1");
    }

    @Test
    void noAnswerInALargeJobIsTooLongForAnyPath() {
        Rendezvous coordinator = coordinator(300);
        for (int node = 1; node < 300; node++) {
            greet(coordinator, node, request(coordinator, node));
        }
        assertThat(rosters).hasSize(1);
        assertThat(answers.stream().mapToInt(MessageWriter::length).max().orElseThrow())
                .isBetween(1000, 1024);
    }

    @Test
    void aLostDatagramDoesNotMixIpVersions() {
        Rendezvous coordinator = coordinator(3);
        ask(coordinator, 1, "192.0.2.1", 0);
        ask(coordinator, 2, "2001:db8::12", 0);
        assertThat(rosters).isEmpty();
        ask(coordinator, 2, "192.0.2.2", 100);
        assertMembers("192.0.2.1", "192.0.2.2");
    }

    @Test
    void aNodeWithIpv6AloneMovesTheJobThere() {
        Rendezvous coordinator = coordinator(3);
        ask(coordinator, 1, "192.0.2.1", 0);
        ask(coordinator, 1, "2001:db8::11", 0);
        ask(coordinator, 2, "2001:db8::12", 0);
        assertMembers("2001:db8::11", "2001:db8::12");
    }

    @Test
    void nodesWithNoVersionInCommonJoinAfterTwoSeconds() {
        Rendezvous coordinator = coordinator(3);
        for (int atMs = 0; atMs <= 2000; atMs += 500) {
            assertThat(rosters).isEmpty();
            ask(coordinator, 1, "192.0.2.1", atMs);
            ask(coordinator, 2, "2001:db8::12", atMs);
        }
        assertMembers("192.0.2.1", "2001:db8::12");
    }

    private void assertMembers(String first, String second) {
        assertThat(rosters).hasSize(1);
        assertThat(rosters.get(0).members())
                .containsExactly(
                        RANK_ZERO, new InetSocketAddress(first, 40_000), new InetSocketAddress(second, 40_000));
    }

    private static void ask(Rendezvous coordinator, int node, String host, long atMs) {
        MessageWriter join = request(coordinator, node);
        coordinator.onGreeting(new InetSocketAddress(host, 40_000), join.buffer(), 0, join.length(), atMs * 1_000_000);
        coordinator.poll(atMs * 1_000_000);
    }

    private static MessageWriter request(Rendezvous coordinator, int node) {
        MessageWriter join = new MessageWriter().putByte(JOIN).putLong(node);
        Version.write(join);
        int nodes = coordinator.config.nodes();
        new Request(nodes, Request.NO_RANK, 0, coordinator.adaptationsOn(), RANK_ZERO, false, Site.UNKNOWN).write(join);
        return join;
    }

    private void assertRefused(String version) {
        assertThat(answers).hasSize(1);
        MessageReader in = new MessageReader().wrap(answers.get(0));
        assertThat(in.getByte()).isEqualTo(REFUSE);
        assertThat(in.getLong()).isEqualTo(5);
        assertThat(in.getText())
                .isEqualTo("rank 0 refused this node: it runs another version of Pagewire (protocol " + Version.OURS
                        + ", not " + version + ")");
        assertThat(rosters).isEmpty();
    }

    private static void greet(Rendezvous coordinator, int node, MessageWriter greeting) {
        InetSocketAddress from = new InetSocketAddress("2001:db8::1:" + node, 40_000);
        coordinator.onGreeting(from, greeting.buffer(), 0, greeting.length(), 0);
    }

    private Rendezvous coordinator(int nodes) {
        Transport transport = (Transport) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Transport.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("maxGreetingBytes")) return 1024;
                    if (!method.getName().equals("greet")) return null;
                    answers.add(new MessageWriter()
                            .putBytes((DirectBuffer) arguments[1], (int) arguments[2], (int) arguments[3]));
                    return null;
                });
        DsmConfig config =
                DsmConfig.builder().nodes(nodes).rank(0).coordinator("head:1").build();
        return Rendezvous.of(config, transport, RANK_ZERO, () -> List.of(RANK_ZERO), 1L << 50, 0, rosters::add);
    }
}
