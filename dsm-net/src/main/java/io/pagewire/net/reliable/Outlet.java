package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import io.pagewire.net.secure.SealedPort;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Where a transport's datagrams are put together, one at a time, and sent. */
final class Outlet {
    private static final int FIRST_CAPACITY_BYTES = 512;

    private final DatagramPort port;
    private final @Nullable SealedPort sealed;
    private final Group group;
    private final Counters counters;
    private final Datagram own = new Datagram();
    private Datagram datagram = own;
    private long token;
    private int rank = -1;
    private boolean hasLoggedShrink;

    Outlet(DatagramPort port, Group group, Counters counters) {
        this.group = group;
        this.port = port;
        sealed = SealedPort.orNull(port);
        this.counters = counters;
    }

    void open(long token, int rank) {
        this.token = token;
        this.rank = rank;
    }

    int maxDatagramBytes() {
        return port.maxDatagramBytes();
    }

    /** Starts a datagram of at most this length. A greeting goes to strangers, so it does not show the token. */
    Datagram begin(int flags, int maxLength) {
        int capacity = own.bytes().capacity();
        if (capacity < maxLength) {
            int grown = Math.max(maxLength, Math.max(FIRST_CAPACITY_BYTES, 4 * capacity));
            own.wrap(port.newSendBuffer(Math.min(grown, maxDatagramBytes())));
        }
        return begin(own, flags);
    }

    /** Starts a datagram in the caller's memory. */
    Datagram begin(Datagram in, int flags) {
        datagram = in;
        datagram.begin(flags, flags == Datagram.GREETING ? 0 : token, rank, group.membership());
        return datagram;
    }

    /** Sends the datagram last begun. */
    void send(InetSocketAddress to, int payloadBytes) {
        port.send(to, datagram.bytes(), 0, finish(payloadBytes, sealed == null ? -1 : sealed.rankAt(to)));
    }

    /** Sends an MTU probe, or the answer to one. It goes alone: some devices pass a run whatever their MTU. */
    void sendMtuProbe(InetSocketAddress to, long round, int arrivedBytes, int length) {
        begin(0, length).putMtuProbe(round, arrivedBytes, length);
        port.flush();
        send(to, length - Datagram.HEADER_BYTES);
        port.flush();
    }

    /** Logs only the first: one link that changes is on the path to many peers. */
    void onPathShrunk(int peer, int fromBytes, int toBytes) {
        if (hasLoggedShrink) return;
        hasLoggedShrink = true;
        LoggerFactory.getLogger(PathMtu.class)
                .info(
                        "the path from rank {} to rank {} has shrunk from datagrams of {} bytes to {}",
                        rank,
                        peer,
                        fromBytes,
                        toBytes);
    }

    /** Sends the datagram last begun to the group. */
    void send(GroupPort to, int payloadBytes) {
        counters.multicastDatagrams++;
        to.send(datagram.bytes(), 0, finish(payloadBytes, -1));
    }

    private int finish(int payloadBytes, int receiver) {
        int length = datagram.payloadOffset() + payloadBytes;
        if (sealed == null) datagram.seal(length);
        else datagram.address(length, receiver);
        counters.datagrams++;
        counters.bytes += sealed == null ? length : length + SealedPort.OVERHEAD_BYTES;
        return length;
    }
}
