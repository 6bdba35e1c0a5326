package io.pagewire.net.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.net.Host;
import io.pagewire.net.Peer;
import io.pagewire.net.Scheduler;
import java.io.File;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Threads, waiting and the life of a host, on real sockets. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UdpHostTest {
    @RegisterExtension
    final Hosts hosts = new Hosts();

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldAnswerWhileNoApplicationThreadWaits(UdpOptions options) throws IOException {
        List<Peer> peers = echoingPair(options);
        for (int round = 1; round <= 200; round++) {
            peers.get(0).send(1, round);
            peers.get(0).awaitMessages(round);
            // The service thread has to take over again after every spell of polling.
            if (round % 10 == 0) peers.get(1).sleep(50_000);
        }
        assertThat(peers.get(0).received).isEqualTo(200);
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldRunTimersWhileNoApplicationThreadWaits(UdpOptions options) throws Exception {
        List<Peer> peers = hosts.pair(options);
        Peer receiver = peers.get(1);
        peers.get(0).sleep(20 * Peer.MS);
        peers.get(0).send(1, 8);
        peers.get(0).awaitAcknowledged();
        receiver.owning(
                () -> assertThat(receiver.transport.counts().datagrams()).isPositive());

        UdpHost deaf = hosts.bind(options);
        Peer sender = Hosts.connect(hosts.bind(options), deaf).get(0);
        deaf.close();
        sender.sleep(20 * Peer.MS);
        sender.send(1, 8);
        long[] resends = {0};
        while (resends[0] == 0) {
            Thread.sleep(10);
            sender.owning(() -> resends[0] = sender.transport.counts().resends());
        }
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldServeManyWaitingThreads(UdpOptions options) throws Exception {
        Peer peer = echoingPair(options).get(0);
        int[] asked = {0};
        List<FutureTask<Void>> tasks = new ArrayList<>();
        for (int thread = 0; thread < 6; thread++) {
            tasks.add(fork(peer.host, () -> {
                for (int i = 0; i < 300; i++) {
                    peer.owning(() -> {
                        int number = ++asked[0];
                        peer.queue(1, 16);
                        peer.host.await(() -> peer.received >= number);
                    });
                }
            }));
        }
        for (FutureTask<Void> task : tasks) task.get();
        assertThat(peer.received).isEqualTo(1800);
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldKeepAnInterruptAndTheSocket(UdpOptions options) throws IOException {
        Peer peer = echoingPair(options).get(0);
        Thread.currentThread().interrupt();
        for (int round = 1; round <= 20; round++) {
            peer.send(1, 100);
            peer.awaitMessages(round);
        }
        assertThat(Thread.interrupted()).isTrue();
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldEndATimedWaitOnAnInterruptAsTheOwner(UdpOptions options) throws Exception {
        Peer peer = echoingPair(options).get(0);
        Thread waiter = Thread.currentThread();
        peer.host.enter();
        FutureTask<Void> interrupter = fork(peer.host, () -> {
            peer.sleep(10 * Peer.MS);
            waiter.interrupt();
        });
        assertThatThrownBy(() -> peer.host.await(() -> false, Scheduler.FOREVER))
                .isInstanceOf(InterruptedException.class);
        peer.queue(1, 1);
        peer.host.exit();
        interrupter.get();
        peer.awaitMessages(1);
        assertThat(Thread.interrupted()).isFalse();
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldFlushAndLetGoOfEverythingWhenTheMachineFinishes(UdpOptions options) throws Exception {
        List<Peer> peers = hosts.pair(options.threadName("finishing"));
        for (Peer peer : peers) {
            if (peer.rank == 0) peer.send(1, 10);
            else peer.awaitMessages(1);
            peer.finish();
            peer.await(peer.host::isStopped);
            hosts.add(UdpHost.bind(peer.host.port().address(), options));
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("finishing")) thread.join();
        }
        Peer stopped = peers.get(0);
        CountDownLatch latch = new CountDownLatch(1);
        fork(stopped.host, () -> stopped.owning(latch::countDown));
        stopped.await(() -> latch.getCount() == 0);
        assertThat(stopped.host.isStopped()).isTrue();
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldLeakNoDescriptor(UdpOptions options) throws IOException {
        File descriptors = new File("/proc/self/fd");
        assumeTrue(descriptors.isDirectory());
        InetSocketAddress taken = hosts.bind(options).port().address();
        int before = descriptors.list().length;
        for (int i = 0; i < 20; i++) {
            hosts.pair(options).forEach(peer -> ((UdpHost) peer.host).close());
            hosts.bind(options).close();
            assertThatThrownBy(() -> UdpHost.bind(taken, options)).isInstanceOf(BindException.class);
        }
        assertThat(descriptors.list().length).isLessThan(before + 10);
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldWorkOverIpv6(UdpOptions options) throws IOException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getByName("::1"), 0);
        assumeTrue(NetworkInterface.getByInetAddress(address.getAddress()) != null);
        List<Peer> peers =
                Hosts.connect(hosts.add(UdpHost.bind(address, options)), hosts.add(UdpHost.bind(address, options)));
        Hosts.transfer(peers, 1, 300_000);
        assertThat(peers.get(1).receivedBytes).isEqualTo(300_001);
    }

    @Test
    void shouldRefuseToBindBeyondLoopback() {
        assertThatThrownBy(() -> UdpHost.bind(new InetSocketAddress(0), UdpOptions.DEFAULT))
                .isExactlyInstanceOf(IOException.class)
                .hasMessageContaining("not a loopback address");
    }

    @Test
    void shouldRefuseMisuseOfOwnership() throws IOException {
        UdpHost host = hosts.bind(UdpOptions.DEFAULT);
        assertThatThrownBy(host::exit).isInstanceOf(IllegalStateException.class);
        host.enter();
        assertThatThrownBy(host::enter).hasMessageContaining("not reentrant");
        host.exit();
        assertThatThrownBy(() -> host.await(() -> true)).isInstanceOf(IllegalStateException.class);
    }

    private List<Peer> echoingPair(UdpOptions options) throws IOException {
        List<Peer> peers = hosts.pair(options);
        Peer echo = peers.get(1);
        echo.owning(() -> echo.onMessage = () -> echo.queue(0, 32));
        return peers;
    }

    private static FutureTask<Void> fork(Host host, Runnable body) {
        FutureTask<Void> task = new FutureTask<>(body, null);
        host.fork("application", task);
        return task;
    }
}
