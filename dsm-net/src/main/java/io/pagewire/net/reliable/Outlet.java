package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import io.pagewire.net.secure.SealedPort;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Where a transport's datagrams are put together, one at a time, and sent. */
final class Outlet {
    private static final int FIRST_CAPACITY_BYTES = 512;

    private final DatagramPort port;
    private final @Nullable SealedPort sealed;
    private final Group group;
    private final Counters counters;
    private final Datagram datagram = new Datagram();
    private long token;
    private int rank = -1;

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
        int capacity = datagram.bytes().capacity();
        if (capacity < maxLength) {
            int grown = Math.max(maxLength, Math.max(FIRST_CAPACITY_BYTES, 4 * capacity));
            datagram.wrap(port.newSendBuffer(Math.min(grown, maxDatagramBytes())));
        }
        datagram.begin(flags, flags == Datagram.GREETING ? 0 : token, rank, group.membership());
        return datagram;
    }

    /** Sends the datagram last begun. */
    void send(InetSocketAddress to, int payloadBytes) {
        port.send(to, datagram.bytes(), 0, finish(payloadBytes, sealed == null ? -1 : sealed.rankAt(to)));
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
