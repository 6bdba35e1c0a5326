package io.pagewire.jvm.address;

import static io.pagewire.jvm.settings.Setting.wrong;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.jvm.settings.Setting;
import io.pagewire.membership.Rendezvous;
import io.pagewire.membership.Whereabouts;
import io.pagewire.net.secure.Secret;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * Follows the host in a setting while a node joins: names appear late and change, and so do routes. A name server may
 * take any time, so a thread of its own asks.
 */
public final class Locator implements Whereabouts, AutoCloseable {
    private static final long RETRY_MS = 500;
    private static final int FEWEST_LOOK_UPS = 8;

    private record Finding(List<InetSocketAddress> addresses, String trouble) {}

    private final Setting<?> setting;
    private final String host;
    private final int port;
    private final long retryMs;
    private final boolean isThisNode;
    private final Optional<InetAddress> fixed;
    private final CountDownLatch found = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile Finding finding;

    private Locator(Setting<?> setting, InetSocketAddress stated, boolean isThisNode, DsmConfig config) {
        this.setting = setting;
        this.isThisNode = isThisNode;
        host = stated.getHostString();
        port = stated.getPort();
        retryMs = retryMs(config);
        fixed = config.hasSecret() ? fixedAddress() : Optional.of(loopbackAddress());
        finding = new Finding(List.of(), naming("for which the name server has not answered"));
    }

    public static Locator ofCoordinator(DsmConfig config) {
        boolean isRankZero = config.rank().orElse(DsmException.NO_RANK) == 0;
        return new Locator(Setting.COORDINATOR, config.coordinator().orElseThrow(), isRankZero, config).start();
    }

    public static Locator ofFabric(DsmConfig config) {
        return new Locator(Setting.FABRIC, config.fabric().orElseThrow(), false, config).start();
    }

    /** All nodes ask the same name server, so those of a large job ask less often. */
    static long retryMs(DsmConfig config) {
        long longestMs = Math.max(RETRY_MS, config.joinTimeout().toMillis() / FEWEST_LOOK_UPS);
        return Math.min(RETRY_MS * Rendezvous.slowdown(config.nodes()), longestMs);
    }

    /** Returns whether the setting names this very node, which is then to listen on {@link #port}. */
    boolean isThisNode() {
        return isThisNode;
    }

    int port() {
        return port;
    }

    /** Returns the address, unless the host is a name that may stand for others later or elsewhere. */
    Optional<InetAddress> fixed() {
        return fixed;
    }

    /** Returns the addresses that there is a route to. This node's own are left out, if it is the one named. */
    @Override
    public List<InetSocketAddress> coordinators() {
        return finding.addresses();
    }

    /** Returns what is wrong with the host, or an empty text. */
    @Override
    public String trouble() {
        return finding.trouble();
    }

    /** Waits until there are {@link #coordinators}. */
    public List<InetSocketAddress> awaitAddresses(Duration timeout) {
        try {
            if (found.await(timeout.toMillis(), TimeUnit.MILLISECONDS)) return coordinators();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new DsmException(Reason.JOIN, DsmException.NO_RANK, "the cluster did not form: " + trouble());
    }

    @Override
    public void close() {
        closed.countDown();
    }

    @Override
    public String toString() {
        return setting + " names the host " + host;
    }

    private InetAddress loopbackAddress() {
        List<InetAddress> all = Names.resolve(host);
        Optional<InetAddress> loopback =
                all.stream().filter(InetAddress::isLoopbackAddress).findFirst();
        if (loopback.isPresent()) return loopback.get();
        if (Names.isLocalhost(host)) return InetAddress.getLoopbackAddress();
        throw wrong(naming(all.isEmpty() ? "which is unknown" : "which is not on loopback")
                + ". Off loopback a node needs a secret: " + Secret.HOW_TO_SET);
    }

    private Optional<InetAddress> fixedAddress() {
        if (Names.isLocalhost(host)) return Optional.of(loopbackAddress());
        if (!Names.isLiteral(host)) return Optional.empty();
        InetAddress address = Binding.usable(toString(), Names.resolve(host));
        if (address.isAnyLocalAddress() && !isThisNode) throw wrong(naming("which is no address to send to"));
        return Optional.of(address);
    }

    private Locator start() {
        if (fixed.filter(InetAddress::isLoopbackAddress).isPresent()) {
            publish(new Finding(List.of(new InetSocketAddress(fixed.get(), port)), ""));
        } else {
            Thread thread = new Thread(this::follow, "pagewire-resolver");
            thread.setDaemon(true);
            thread.start();
        }
        return this;
    }

    private void follow() {
        try {
            do {
                List<InetAddress> all = fixed.isPresent() ? List.of(fixed.get()) : Names.resolve(host);
                // A name server's hiccup takes away nothing that it has said.
                if (!all.isEmpty() || coordinators().isEmpty()) publish(examine(all));
            } while (!closed.await(retryMs, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Finding examine(List<InetAddress> all) {
        if (all.isEmpty()) return new Finding(List.of(), naming("which is unknown"));
        List<InetSocketAddress> routed = all.stream()
                .filter(address -> !address.isMulticastAddress() && !(isThisNode && Routes.isLocal(address)))
                .filter(address -> Routes.sourceFor(address).isPresent())
                .map(address -> new InetSocketAddress(address, port))
                .toList();
        String addresses = all.stream().map(InetAddress::getHostAddress).collect(Collectors.joining(" or "));
        String trouble = "";
        if (isThisNode && all.stream().noneMatch(Routes::isLocal)) {
            trouble = naming("but this host has no address " + addresses + ": start rank 0 there, or forward UDP port "
                    + port + " from there to here");
        } else if (all.stream().allMatch(Routes::needsScope)) {
            trouble = naming("which has only link-local addresses");
        } else if (!isThisNode && routed.isEmpty()) {
            trouble = naming("but there is no route to " + addresses);
        }
        return new Finding(routed, trouble);
    }

    private void publish(Finding latest) {
        finding = latest;
        if (!latest.addresses().isEmpty()) found.countDown();
    }

    private String naming(String clause) {
        return this + ", " + clause;
    }
}
