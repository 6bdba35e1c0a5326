package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.bench.members.Spin;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;

/** A bare, polled JDK socket between two processes. Each datagram carries a number, which is checked on arrival. */
final class DatagramLink implements AutoCloseable {
    static final int MAX_BYTES = 60_000;
    private static final int WANTED_RECEIVE_BUFFER_BYTES = 4 << 20;

    private final DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET);
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(MAX_BYTES);
    private final Spin spin = new Spin();
    private final boolean leads;
    private long sent;
    private long received;

    DatagramLink(Seat seat) throws IOException {
        leads = seat.rank() == 0;
        channel.setOption(StandardSocketOptions.SO_RCVBUF, WANTED_RECEIVE_BUFFER_BYTES);
        channel.configureBlocking(false);
        channel.bind(leads ? seat.leader() : Seat.loopback(0));
        if (!leads) channel.connect(seat.leader());
    }

    /** Returns how many of the largest datagrams the socket holds without dropping any. */
    int capacity() throws IOException {
        return Math.max(1, channel.getOption(StandardSocketOptions.SO_RCVBUF) / (1 << 16));
    }

    /** Waits for the other process. Rank 0 listens first, which is how it learns the other's address. */
    void meet() throws IOException {
        if (leads) {
            receive(Long.BYTES);
            send(Long.BYTES);
        } else {
            exchange();
        }
    }

    void exchange() throws IOException {
        send(Long.BYTES);
        receive(Long.BYTES);
    }

    void send(int bytes) throws IOException {
        buffer.clear().limit(bytes).putLong(0, sent++);
        spin.begin();
        while (channel.write(buffer) == 0) spin.pause();
    }

    void receive(int bytes) throws IOException {
        buffer.clear();
        spin.begin();
        if (channel.isConnected()) {
            while (channel.read(buffer) == 0) spin.pause();
        } else {
            SocketAddress sender;
            while ((sender = channel.receive(buffer)) == null) spin.pause();
            channel.connect(sender);
        }
        expect("a datagram's length", buffer.position(), bytes);
        expect("a datagram's number", buffer.getLong(0), received++);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
