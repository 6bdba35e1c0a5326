package io.pagewire.net.fabric.live;

import io.pagewire.net.Host;
import io.pagewire.net.Machine;
import io.pagewire.net.Scheduler;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** One of two nodes that bounce a bare datagram through a router. Rank 0 times it. */
final class Echo implements Machine {
    private static final long PATIENCE_NS = 20_000_000_000L;

    private final FabricHost host;
    private final int rank;
    private @Nullable Throwable error;
    private long arrivals;
    private boolean isFinished;

    /** Registers, and from then on answers if it is rank 1. */
    Echo(Host socket, InetSocketAddress router, int rank) {
        this.rank = rank;
        Applicant applicant = new Applicant(0, 2, rank, PATIENCE_NS);
        host = FabricHost.attach(
                socket,
                router,
                applicant,
                rank,
                PATIENCE_NS,
                (trouble, wasSeated) -> new IllegalStateException(trouble));
    }

    FabricHost host() {
        return host;
    }

    /** Returns the time of one round trip. */
    long roundTripNs(int bytes, long limitNs) throws InterruptedException {
        DirectBuffer datagram = new UnsafeBuffer(new byte[bytes]);
        host.enter();
        try {
            long before = arrivals;
            long startNs = host.nanoTime();
            host.port().send(FabricPort.addressOf(1), datagram, 0, bytes);
            host.await(() -> arrivals > before || error != null, limitNs + PATIENCE_NS);
            if (arrivals == before) throw new IllegalStateException("no answer came through the fabric", error);
            return host.nanoTime() - startNs;
        } finally {
            host.exit();
        }
    }

    /** Waits until the host has stopped. A node that waits is not interrupted by what arrives. */
    void awaitStop(boolean isAsked) {
        host.enter();
        try {
            isFinished |= isAsked;
            host.await(host::isStopped);
        } finally {
            host.exit();
        }
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        arrivals++;
        if (rank == 1) host.port().send(from, buffer, offset, length);
    }

    @Override
    public boolean hasWork() {
        return isFinished;
    }

    @Override
    public long poll(long nowNs) {
        return Scheduler.FOREVER;
    }

    @Override
    public void onError(Throwable thrown) {
        error = thrown;
    }

    @Override
    public boolean isFinished() {
        return isFinished;
    }
}
