package io.pagewire.net.sim;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.agrona.collections.Long2ObjectHashMap;

/** Carries datagrams between simulated ports, and does to them what the faults and the test's story say. */
final class Network {
    private static final int FIRST_PORT = 10_000;
    private static final int MAX_LAG_DELAYS = 4;
    private static final long MIN_LAG_RANGE_NS = 50_000;

    private final Timeline timeline;
    private final SplittableRandom random;
    private final List<SimPort> ports = new ArrayList<>();
    private final Long2ObjectHashMap<Path> paths = new Long2ObjectHashMap<>();
    private Faults faults;

    /** One direction between two hosts. */
    private static final class Path {
        final List<byte[]> held = new ArrayList<>();
        boolean isHeld;
        int dropsOwed;
        long lastArrivalNs;
    }

    Network(Timeline timeline, SplittableRandom random, Faults faults) {
        this.timeline = timeline;
        this.random = random;
        this.faults = faults;
    }

    void setFaults(Faults faults) {
        this.faults = faults;
    }

    SimPort addPort(Runnable onArrival) {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), FIRST_PORT + ports.size());
        SimPort port = new SimPort(ports.size(), address, faults, this, onArrival);
        ports.add(port);
        return port;
    }

    void send(int from, InetSocketAddress address, byte[] datagram) {
        int to = address.getPort() - FIRST_PORT;
        if (to < 0 || to >= ports.size() || !ports.get(to).address().equals(address)) return;
        Path path = path(from, to);
        if (path.dropsOwed > 0) {
            path.dropsOwed--;
        } else if (path.isHeld) {
            path.held.add(datagram);
        } else if (!happens(faults.loss())) {
            carry(from, to, datagram, happens(faults.reordering()));
            if (happens(faults.duplication())) carry(from, to, datagram, random.nextBoolean());
        }
    }

    void hold(int from, int to) {
        path(from, to).isHeld = true;
    }

    void release(int from, int to) {
        Path path = path(from, to);
        path.isHeld = false;
        for (byte[] datagram : path.held) carry(from, to, datagram, false);
        path.held.clear();
    }

    void dropNext(int from, int to) {
        path(from, to).dropsOwed++;
    }

    private void carry(int from, int to, byte[] datagram, boolean lags) {
        long delayNs = random.nextLong(faults.minDelayNs(), faults.maxDelayNs() + 1);
        if (lags) {
            delayNs += random.nextLong(Math.max(MIN_LAG_RANGE_NS, MAX_LAG_DELAYS * faults.maxDelayNs()));
        } else {
            // A varying delay alone keeps the order, as a queue does.
            Path path = path(from, to);
            delayNs = Math.max(delayNs, path.lastArrivalNs - timeline.nowNs());
            path.lastArrivalNs = timeline.afterNs(delayNs);
        }
        timeline.mix(pathKey(from, to));
        timeline.mix(datagram.length);
        timeline.schedule(
                new Event(() -> ports.get(to).onArrival(ports.get(from).address(), datagram)), delayNs);
    }

    private boolean happens(double chance) {
        return chance > 0 && random.nextDouble() < chance;
    }

    private Path path(int from, int to) {
        return paths.computeIfAbsent(pathKey(from, to), key -> new Path());
    }

    private long pathKey(int from, int to) {
        return (long) Objects.checkIndex(from, ports.size()) * Character.MAX_VALUE
                + Objects.checkIndex(to, ports.size());
    }
}
