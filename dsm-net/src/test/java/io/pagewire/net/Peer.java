package io.pagewire.net;

import io.pagewire.net.reliable.ReliableTransport;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
        this(host, rank, size, true);
    }

    public Peer(Host host, int rank, int size, boolean multicast) {
        this.host = host;
        this.rank = rank;
        transport = new ReliableTransport(host.port(), this, multicast);
        receivedFrom = new int[size];
        sentTo = new int[size];
    }

    public void open(List<InetSocketAddress> members) {
        open(TOKEN, members);
    }

    public void open(long token, List<InetSocketAddress> members) {
        owning(() -> transport.open(token, rank, members, host.nanoTime()));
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

    /** Queues the next message for several peers, as the owner. It begins with its number for each, an int a member. */
    public void queue(BitSet to, int length) {
        ByteBuffer numbers = ByteBuffer.allocate(sentTo.length * Integer.BYTES);
        for (int member = 0; member < sentTo.length; member++) numbers.putInt(to.get(member) ? sentTo[member]++ : -1);
        BitSet reused = (BitSet) to.clone();
        byte[] content = sharedContent(rank, numbers.array(), length);
        transport.multicast(reused, new UnsafeBuffer(content), 0, length);
        reused.clear();
        Arrays.fill(content, (byte) 0);
    }

    /** Sends a burst to the ranks from 1 to the last, and waits until all that was sent is acknowledged. */
    public void multicast(int lastRank, int count, int length) {
        owning(() -> {
            for (int i = 0; i < count; i++) queue(ranksUpTo(lastRank), length);
        });
        awaitAcknowledged();
    }

    public static BitSet ranksUpTo(int lastRank) {
        BitSet ranks = new BitSet();
        ranks.set(1, lastRank + 1);
        return ranks;
    }

    public TransportCounts counts() {
        host.enter();
        try {
            return transport.counts();
        } finally {
            host.exit();
        }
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

    private static byte[] sharedContent(int from, byte[] numbers, int length) {
        byte[] content = content(from, -1, Arrays.hashCode(numbers), length);
        System.arraycopy(numbers, 0, content, 0, numbers.length);
        return content;
    }

    private boolean isShared(byte[] message, int from, int number) {
        int numbersBytes = sentTo.length * Integer.BYTES;
        return message.length >= numbersBytes
                && ByteBuffer.wrap(message).getInt(rank * Integer.BYTES) == number
                && Arrays.equals(message, sharedContent(from, Arrays.copyOf(message, numbersBytes), message.length));
    }

    @Override
    public void onMessage(int from, DirectBuffer buffer, int offset, int length) {
        byte[] message = copy(buffer, offset, length);
        int number = receivedFrom[from]++;
        if (!isShared(message, from, number) && !Arrays.equals(message, content(from, rank, number, length))) {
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
