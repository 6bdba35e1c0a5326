package io.pagewire.net.sim;

import io.pagewire.net.DatagramPort;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.Long2ObjectHashMap;

/** Carries datagrams between simulated ports, and does to them what the faults and the test's story say. */
class Network {
    private static final int FIRST_PORT = 10_000;
    private static final int MAX_LAG_DELAYS = 4;
    private static final long MIN_LAG_RANGE_NS = 50_000;

    private final Timeline timeline;
    private final SplittableRandom random;
    private final List<SimPort> ports = new ArrayList<>();
    private final Long2ObjectHashMap<Path> paths = new Long2ObjectHashMap<>();
    private final Int2ObjectHashMap<Faults> hostFaults = new Int2ObjectHashMap<>();
    private Faults faults;
    private Multicast multicast = Multicast.FILTERED;
    private int sureDatagramBytes = DatagramPort.MAX_DATAGRAM_BYTES;

    /** A datagram on its way to one host. */
    private static final class Packet {
        final int from;
        final int to;
        final byte[] datagram;
        final boolean isForGroup;

        Packet(int from, int to, byte[] datagram, boolean isForGroup) {
            this.from = from;
            this.to = to;
            this.datagram = datagram;
            this.isForGroup = isForGroup;
        }
    }

    /** One direction between two hosts. */
    private static final class Path {
        final List<Packet> held = new ArrayList<>();
        boolean isHeld;
        int dropsOwed;
        int maxDatagramBytes = DatagramPort.MAX_DATAGRAM_BYTES;
        long lastArrivalNs;
    }

    Network(Timeline timeline, SplittableRandom random, Faults faults) {
        this.timeline = timeline;
        this.random = random;
        this.faults = faults;
    }

    void setFaults(Faults faults) {
        this.faults = faults;
        hostFaults.clear();
    }

    void setFaults(int host, Faults faults) {
        hostFaults.put(Objects.checkIndex(host, ports.size()), faults);
    }

    void setMulticast(Multicast mode) {
        multicast = mode;
        for (SimPort port : ports) port.group.mode = mode;
    }

    void setMulticast(int host, Multicast mode) {
        ports.get(host).group.mode = mode;
    }

    int sureDatagramBytes() {
        return sureDatagramBytes;
    }

    void setSureDatagramBytes(int bytes) {
        DatagramPort.checkSizes(bytes, faults.receiveBufferBytes());
        sureDatagramBytes = bytes;
    }

    void limitPath(int from, int to, int datagramBytes) {
        path(from, to).maxDatagramBytes = datagramBytes;
    }

    SimPort addPort(SimPort.Owner owner) {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), FIRST_PORT + ports.size());
        SimPort port = new SimPort(ports.size(), address, faults, this, owner);
        port.group.mode = multicast;
        ports.add(port);
        return port;
    }

    final void send(SimPort from, InetSocketAddress address, byte[] datagram) {
        int to = address.getPort() - FIRST_PORT;
        if (to < 0 || to >= ports.size() || !ports.get(to).address().equals(address)) return;
        transmit(from, to, datagram);
    }

    final void multicast(SimPort from, byte[] datagram) {
        int[] members = ports.stream()
                .filter(port -> port.group.wants(datagram))
                .mapToInt(port -> port.number)
                .toArray();
        transmit(from, members, datagram);
    }

    void transmit(SimPort from, int to, byte[] datagram) {
        route(new Packet(from.number, to, datagram, false));
    }

    /** Each copy meets the faults of its own path. */
    void transmit(SimPort from, int[] members, byte[] datagram) {
        for (int to : members) route(new Packet(from.number, to, datagram, true));
    }

    private void route(Packet packet) {
        Path path = path(packet.from, packet.to);
        if (packet.datagram.length > path.maxDatagramBytes) return;
        Faults met = faultsTowards(packet.to);
        if (path.dropsOwed > 0) {
            path.dropsOwed--;
        } else if (path.isHeld) {
            path.held.add(packet);
        } else if (!happens(met.loss())) {
            carry(packet, happens(met.reordering()));
            if (happens(met.duplication())) carry(packet, random.nextBoolean());
        }
    }

    void hold(int from, int to) {
        path(from, to).isHeld = true;
    }

    void release(int from, int to) {
        Path path = path(from, to);
        path.isHeld = false;
        for (Packet packet : path.held) carry(packet, false);
        path.held.clear();
    }

    void dropNext(int from, int to) {
        path(from, to).dropsOwed++;
    }

    private void carry(Packet packet, boolean lags) {
        Faults met = faultsTowards(packet.to);
        long delayNs = random.nextLong(met.minDelayNs(), met.maxDelayNs() + 1);
        if (lags) {
            delayNs += random.nextLong(Math.max(MIN_LAG_RANGE_NS, MAX_LAG_DELAYS * met.maxDelayNs()));
        } else {
            // A varying delay alone keeps the order, as a queue does.
            Path path = path(packet.from, packet.to);
            delayNs = Math.max(delayNs, path.lastArrivalNs - timeline.nowNs());
            path.lastArrivalNs = timeline.afterNs(delayNs);
        }
        timeline.mix(pathKey(packet.from, packet.to));
        timeline.mix(packet.datagram.length);
        timeline.schedule(new Event(() -> arrive(packet.from, packet.to, packet.datagram, packet.isForGroup)), delayNs);
    }

    final void arrive(int from, int to, byte[] datagram, boolean isForGroup) {
        InetSocketAddress sender = ports.get(from).address();
        if (isForGroup) ports.get(to).group.onArrival(sender, datagram);
        else ports.get(to).onArrival(sender, datagram);
    }

    private Faults faultsTowards(int host) {
        return hostFaults.getOrDefault(host, faults);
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
