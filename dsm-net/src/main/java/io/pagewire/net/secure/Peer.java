package io.pagewire.net.secure;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** An address that datagrams are sent to. */
final class Peer {
    static final int NO_RANK = -1;

    /** More than a transport sends before it hears from the other side. */
    private static final int MAX_WAITING_BYTES = 256 * 1024;

    final InetSocketAddress address;
    int rank = NO_RANK;

    /** The session to send in. Others with the same peer may still be received in. */
    @Nullable
    Session session;

    /** The salt of the call that awaits its reply. */
    @Nullable
    Salt call;

    @Nullable
    Opener groupOpener;

    /** Whether something has been sent since the peer was last heard, and when that began. */
    boolean isUnanswered;

    long askedNs;

    /** When a hello or confirmation was last sent. */
    long promptedNs;

    private List<DirectBuffer> waiting = new ArrayList<>();
    private int waitingBytes;

    Peer(InetSocketAddress address) {
        this.address = address;
    }

    /** Keeps a datagram until there is a session. Outside a job each repeats the last, which it replaces. */
    void keep(DirectBuffer buffer, int offset, int length) {
        if (rank == NO_RANK) takeWaiting();
        if (waitingBytes + length > MAX_WAITING_BYTES) return;
        byte[] copy = new byte[length];
        buffer.getBytes(offset, copy);
        waiting.add(new UnsafeBuffer(copy));
        waitingBytes += length;
    }

    List<DirectBuffer> takeWaiting() {
        List<DirectBuffer> taken = waiting;
        waiting = new ArrayList<>();
        waitingBytes = 0;
        return taken;
    }
}
