package io.pagewire.net;

import io.pagewire.net.reliable.ReliableTransport;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A node that only sends messages, on any host. It checks the order and every byte of those that it receives. */
public final class Peer implements Machine, Transport.Receiver {
    public static final long TOKEN = 0x1234_5678_9ABC_DEF0L;
    public static final long MS = 1_000_000;
    public static final long SECOND = 1000 * MS;

    public final Host host;
    public final int rank;
    public final ReliableTransport transport;
    public final List<Throwable> errors = new ArrayList<>();
    public final List<byte[]> greetings = new ArrayList<>();
    public final int[] receivedFrom;
    public InetSocketAddress lastGreeter;
    public int received;
    public long receivedBytes;

    /** Runs as the owner after each message. */
    public Runnable onMessage = () -> {};

    private final int[] sentTo;
    private boolean isFinishing;

    public Peer(Host host, int rank, int size) {
        this.host = host;
        this.rank = rank;
        transport = new ReliableTransport(host.port(), this);
        receivedFrom = new int[size];
        sentTo = new int[size];
    }

    public void open(List<InetSocketAddress> members) {
        owning(() -> transport.open(TOKEN, rank, members, host.nanoTime()));
    }

    public void owning(Runnable action) {
        host.enter();
        try {
            action.run();
        } finally {
            host.exit();
        }
    }

    /** Queues the next message for a peer, as the owner. */
    public void queue(int to, int length) {
        transport.send(to, new UnsafeBuffer(content(rank, to, sentTo[to]++, length)), 0, length);
    }

    /** Sends a greeting, as the owner. */
    public void greet(InetSocketAddress to, byte[] greeting) {
        transport.greet(to, new UnsafeBuffer(greeting), 0, greeting.length);
    }

    public void send(int to, int length) {
        owning(() -> queue(to, length));
    }

    public void await(BooleanSupplier condition) {
        owning(() -> host.await(() -> !errors.isEmpty() || condition.getAsBoolean()));
        if (!errors.isEmpty()) throw new AssertionError("rank " + rank + " failed", errors.get(0));
    }

    public void awaitMessages(int count) {
        await(() -> received >= count);
    }

    public void awaitAcknowledged() {
        await(() -> transport.unacknowledgedBytes() == 0);
    }

    public void sleep(long durationNs) {
        sleep(host, durationNs);
    }

    public static void sleep(Host host, long durationNs) {
        host.enter();
        try {
            host.await(() -> false, durationNs);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        } finally {
            host.exit();
        }
    }

    public void finish() {
        owning(() -> isFinishing = true);
    }

    private static byte[] content(int from, int to, int number, int length) {
        byte[] content = new byte[length];
        new SplittableRandom(((from * 4099L + to) * 1_000_003 + number) * 31 + length).nextBytes(content);
        return content;
    }

    @Override
    public void onMessage(int from, DirectBuffer buffer, int offset, int length) {
        byte[] expected = content(from, rank, receivedFrom[from]++, length);
        if (!Arrays.equals(copy(buffer, offset, length), expected)) {
            throw new AssertionError("message " + receivedFrom[from] + " from " + from + " is wrong");
        }
        received++;
        receivedBytes += length;
        onMessage.run();
    }

    @Override
    public void onGreeting(InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
        lastGreeter = from;
        greetings.add(copy(buffer, offset, length));
    }

    public static byte[] copy(DirectBuffer buffer, int offset, int length) {
        byte[] bytes = new byte[length];
        buffer.getBytes(offset, bytes);
        return bytes;
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        transport.onDatagram(from, buffer, offset, length, nowNs);
    }

    @Override
    public boolean hasWork() {
        return isFinishing || transport.hasWork();
    }

    @Override
    public long poll(long nowNs) {
        return transport.poll(nowNs);
    }

    @Override
    public void onError(Throwable error) {
        errors.add(error);
    }

    @Override
    public boolean isFinished() {
        return isFinishing;
    }
}
