package io.pagewire.netns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewire.net.Machine;
import io.pagewire.net.Transport;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.reliable.ReliableTransport;
import io.pagewire.net.secure.Secret;
import io.pagewire.net.udp.UdpHost;
import io.pagewire.net.udp.UdpOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * A bare transport on a {@link Lan}. For each number on its standard input it sends that many messages to rank 0, and
 * reports in a line what that took. Rank 0 checks their order and a word of each kilobyte.
 */
final class Flood implements Machine, Transport.Receiver {
    static final int MESSAGE_BYTES = 60_000;
    static final String REPORT = "flooded";

    private static final String SECRET = "a secret for the floods on a test network";
    private static final int FIRST_PORT = 7000;
    private static final int MAX_QUEUED_BYTES = 1 << 20;
    private static final int CHECK_STRIDE_BYTES = 1024;

    private final UdpHost host;
    private final ReliableTransport transport;
    private final UnsafeBuffer message = new UnsafeBuffer(new byte[MESSAGE_BYTES]);
    private final long[] receivedFrom;
    private long sent;

    private Flood(UdpHost host, int size) {
        this.host = host;
        transport = new ReliableTransport(host.port(), this);
        receivedFrom = new long[size];
        new SplittableRandom(1).nextBytes(message.byteArray());
    }

    /** Takes the rank, the kind of socket, the receive buffer to ask for, and every member's address. */
    public static void main(String[] args) throws IOException {
        int rank = Integer.parseInt(args[0]);
        List<InetSocketAddress> members = new ArrayList<>();
        for (int i = 3; i < args.length; i++) members.add(new InetSocketAddress(args[i], FIRST_PORT + i));
        UdpOptions options = UdpOptions.DEFAULT
                .secret(members.get(0).getAddress().isLoopbackAddress() ? null : Secret.of(SECRET))
                .io(UdpOptions.Io.valueOf(args[1]))
                .maxMtu(UdpOptions.MAX_MTU)
                .receiveBufferBytes(Integer.parseInt(args[2]))
                .localProcesses(members.size());
        UdpHost host = UdpHost.bind(members.get(rank), options);
        Flood flood = new Flood(host, members.size());
        flood.transport.open(1, rank, members, host.nanoTime());
        host.start(flood);
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            System.out.println(REPORT + " " + (rank == 0 ? "0 0 0 0" : flood.send(Integer.parseInt(order))));
        }
    }

    private String send(int messages) {
        host.enter();
        try {
            TransportCounts before = transport.counts();
            long startNs = host.nanoTime();
            for (int i = 0; i < messages; i++, sent++) {
                for (int at = 0; at < MESSAGE_BYTES; at += CHECK_STRIDE_BYTES) message.putLong(at, sent + at);
                transport.send(0, message, 0, MESSAGE_BYTES);
                host.await(() -> transport.unacknowledgedBytes() < MAX_QUEUED_BYTES);
            }
            host.await(() -> transport.unacknowledgedBytes() == 0);
            TransportCounts after = transport.counts();
            return transport.datagramBytesTo(0) + " " + (after.datagrams() - before.datagrams()) + " "
                    + (after.resends() - before.resends()) + " " + (host.nanoTime() - startNs);
        } finally {
            host.exit();
        }
    }

    @Override
    public void onMessage(int from, DirectBuffer buffer, int offset, int length) {
        long number = receivedFrom[from]++;
        for (int at = 0; at < MESSAGE_BYTES; at += CHECK_STRIDE_BYTES) {
            if (length != MESSAGE_BYTES || buffer.getLong(offset + at) != number + at) {
                throw new AssertionError("message " + number + " from " + from + " is wrong");
            }
        }
    }

    @Override
    public void onGreeting(InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
        throw new AssertionError("a greeting from " + from);
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        transport.onDatagram(from, buffer, offset, length, nowNs);
    }

    @Override
    public boolean hasWork() {
        return transport.hasWork();
    }

    @Override
    public long poll(long nowNs) {
        return transport.poll(nowNs);
    }

    /** Ends the process, so that nothing more is acknowledged. */
    @Override
    public void onError(Throwable error) {
        System.out.println(error);
        Runtime.getRuntime().halt(1);
    }

    @Override
    public boolean isFinished() {
        return false;
    }
}
