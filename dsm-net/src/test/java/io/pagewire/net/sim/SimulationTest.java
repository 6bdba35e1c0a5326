package io.pagewire.net.sim;

import static io.pagewire.net.Peer.MS;
import static io.pagewire.net.Peer.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.Host;
import io.pagewire.net.Peer;
import io.pagewire.net.Scheduler;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The simulation's own promises: about threads, failures and the network. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SimulationTest {
    private final Simulation sim = new Simulation(42, Faults.NONE);
    private final Host host = sim.addHost();
    private final List<String> log = new ArrayList<>();

    @Test
    void shouldExploreEveryInterleavingAndReplayEach() {
        Set<String> orders = new HashSet<>();
        for (long seed = 0; seed < 300; seed++) {
            String order = interleaving(seed);
            assertThat(interleaving(seed)).as("seed %d", seed).isEqualTo(order);
            orders.add(order);
        }
        assertThat(orders).containsExactlyInAnyOrder("aabb", "abab", "abba", "baab", "baba", "bbaa");
    }

    private static String interleaving(long seed) {
        Simulation sim = new Simulation(seed, Faults.NONE);
        Host host = sim.addHost();
        StringBuilder order = new StringBuilder();
        for (String name : List.of("a", "b")) {
            host.fork(name, () -> {
                for (int i = 0; i < 2; i++) {
                    host.enter();
                    order.append(name);
                    host.exit();
                }
            });
        }
        sim.run(SECOND);
        return order.toString();
    }

    @Test
    void shouldNameTheSeedAndTheThreadsOfAHangAndUnwindThem() {
        host.fork("sleeper", this::waitForEver);
        assertThatThrownBy(() -> sim.run(SECOND)).hasMessageContainingAll("seed 42", "sleeper on host 0");
        assertThat(log).containsExactly("unwound");
    }

    @Test
    void shouldStopABusyLoopAtTheLimit() {
        host.fork("spinner", () -> {
            while (log.isEmpty()) {
                host.enter();
                host.exit();
            }
        });
        assertThatThrownBy(() -> sim.run(10 * MS)).hasMessageContainingAll("seed 42", "limit", "spinner");
    }

    @Test
    void shouldRethrowTheFirstFailureAndUnwindTheRest() {
        RuntimeException failure = new IllegalStateException("first");
        host.fork("sleeper", this::waitForEver);
        host.fork("thrower", () -> {
            Peer.sleep(host, MS);
            host.fork("late", () -> log.add("started"));
            throw failure;
        });
        assertThatThrownBy(() -> sim.run(SECOND)).isSameAs(failure);
        assertThat(log).containsExactly("unwound");
    }

    @Test
    void shouldEndATimedWaitOnAnInterruptAndKeepItThroughAnUntimedOne() {
        host.fork("waiter", () -> {
            Thread waiter = Thread.currentThread();
            host.fork("interrupter", () -> {
                for (int i = 0; i < 2; i++) {
                    Peer.sleep(host, MS);
                    waiter.interrupt();
                }
                Peer.sleep(host, MS);
                host.enter();
                log.add("released");
                host.exit();
            });
            host.enter();
            assertThatThrownBy(() -> host.await(() -> false, Scheduler.FOREVER))
                    .isInstanceOf(InterruptedException.class);
            host.await(() -> !log.isEmpty());
            host.exit();
            log.add("interrupted: " + Thread.currentThread().isInterrupted());
        });
        sim.run(SECOND);
        host.fork("next", () -> log.add("interrupted: " + Thread.interrupted()));
        sim.run(SECOND);
        assertThat(log).containsExactly("released", "interrupted: true", "interrupted: false");
    }

    @Test
    void shouldHoldOneDirectionAndThenDeliverInOrder() {
        Peer sender = new Peer(host, 0, 2);
        Peer receiver = new Peer(sim.addHost(), 1, 2);
        host.fork("story", () -> {
            host.start(sender);
            receiver.host.start(receiver);
            sim.hold(0, 1);
            sim.dropNext(0, 1);
            for (byte i = 0; i < 3; i++) {
                byte[] greeting = {i};
                sender.owning(() -> sender.greet(receiver.host.port().address(), greeting));
            }
            receiver.owning(() -> receiver.greet(host.port().address(), new byte[1]));
            sender.sleep(SECOND);
            assertThat(sender.greetings).hasSize(1);
            assertThat(receiver.greetings).isEmpty();
            sim.release(0, 1);
            receiver.await(() -> receiver.greetings.size() == 2);
            sender.finish();
            receiver.finish();
        });
        sim.run(2 * SECOND);
        assertThat(receiver.greetings).containsExactly(new byte[] {1}, new byte[] {2});
        assertThat(host.isStopped()).isTrue();
    }

    @Test
    void shouldTellAMachineWhatItThrewAndKeepDrivingIt() {
        Peer sender = new Peer(host, 0, 2);
        Peer receiver = new Peer(sim.addHost(), 1, 2);
        receiver.onMessage = () -> {
            throw new IllegalStateException("refused");
        };
        for (Peer peer : List.of(sender, receiver)) {
            peer.open(List.of(host.port().address(), receiver.host.port().address()));
            peer.host.start(peer);
        }
        host.fork("sender", () -> {
            for (int i = 0; i < 2; i++) {
                sender.send(1, 10);
                sender.awaitAcknowledged();
            }
            sender.finish();
            receiver.finish();
        });
        sim.run(SECOND);
        assertThat(receiver.errors).extracting(Throwable::getMessage).containsExactly("refused", "refused");
    }

    private void waitForEver() {
        host.enter();
        try {
            host.await(() -> false);
        } finally {
            host.exit();
            log.add("unwound");
        }
    }
}
