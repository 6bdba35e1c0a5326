package io.pagewire.node;

import io.pagewire.Barrier;
import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.Reduction;
import io.pagewire.SharedByteArray;
import io.pagewire.SharedDoubleArray;
import io.pagewire.SharedFloatArray;
import io.pagewire.SharedIntArray;
import io.pagewire.SharedLongArray;
import io.pagewire.Stats;
import io.pagewire.Worker;
import io.pagewire.array.ElementType;
import io.pagewire.barrier.Collective.Kind;
import io.pagewire.lock.LockKind;
import io.pagewire.net.Host;
import io.pagewire.net.TransportCounts;
import io.pagewire.wire.Codes;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One member of a job, on any {@link Host}: real sockets or a simulation. */
public final class Node implements Dsm {
    private final Host host;
    private final NodeMachine machine;
    private final Monitor monitor;
    private final Protocols protocols;
    private final ArrayCalls arrays;
    private final CollectiveCalls collectives;
    private final FailureListeners listeners;

    private Node(Host host, NodeMachine machine, Monitor monitor, Protocols protocols) {
        this.host = host;
        this.machine = machine;
        this.monitor = monitor;
        this.protocols = protocols;
        arrays = new ArrayCalls(monitor, protocols);
        collectives = new CollectiveCalls(monitor, protocols);
        listeners = new FailureListeners(host, machine.ending);
    }

    /**
     * Joins a job, and returns when all of its nodes have. If it cannot, the host has stopped when this throws.
     *
     * @param coordinator the address of rank 0
     * @param random a number that no other node has chosen
     */
    public static Node join(Host host, DsmConfig config, Tuning tuning, InetSocketAddress coordinator, long random) {
        NodeMachine machine = new NodeMachine(config, tuning, host.port(), coordinator, random, host.nanoTime());
        Monitor monitor = new Monitor(host, machine.ending);
        host.start(machine);
        host.enter();
        try {
            host.await(() -> machine.protocols() != null || host.isStopped());
            Protocols protocols = machine.protocols();
            if (protocols == null) throw monitor.refusal();
            return new Node(host, machine, monitor, protocols);
        } finally {
            host.exit();
        }
    }

    @Override
    public int rank() {
        return protocols.post.rank();
    }

    @Override
    public int size() {
        return protocols.post.nodes();
    }

    @Override
    public SharedDoubleArray doubleArray(String name, long length) {
        return (SharedDoubleArray) arrays.open(name, ElementType.DOUBLE, length);
    }

    @Override
    public SharedFloatArray floatArray(String name, long length) {
        return (SharedFloatArray) arrays.open(name, ElementType.FLOAT, length);
    }

    @Override
    public SharedLongArray longArray(String name, long length) {
        return (SharedLongArray) arrays.open(name, ElementType.LONG, length);
    }

    @Override
    public SharedIntArray intArray(String name, long length) {
        return (SharedIntArray) arrays.open(name, ElementType.INT, length);
    }

    @Override
    public SharedByteArray byteArray(String name, long length) {
        return (SharedByteArray) arrays.open(name, ElementType.BYTE, length);
    }

    @Override
    public Lock lock(String name) {
        return new ClusterLock(new LockCalls(monitor, protocols, LockKind.LOCK, name), false);
    }

    @Override
    public void barrier() {
        collectives.run(Kind.BARRIER, 0, 0);
    }

    @Override
    public Barrier barrier(String name, int parties) {
        return new NamedBarrier(monitor, protocols, name, parties);
    }

    @Override
    public double allReduce(double value, Reduction reduction) {
        return Double.longBitsToDouble(
                collectives.run(Kind.REDUCE_DOUBLE, Codes.of(reduction), Double.doubleToRawLongBits(value)));
    }

    @Override
    public long allReduce(long value, Reduction reduction) {
        return collectives.run(Kind.REDUCE_LONG, Codes.of(reduction), value);
    }

    @Override
    public void parallel(int threadsPerNode, Consumer<Worker> body) {
        new Team(this, monitor, collectives, threadsPerNode).run(body);
    }

    @Override
    public Stats stats() {
        host.enter();
        try {
            TransportCounts counts = machine.transport.counts();
            return new Stats(
                    counts.messages(),
                    counts.datagrams(),
                    counts.bytes(),
                    counts.resends(),
                    counts.foreign() + counts.stale() + counts.malformed() + machine.rendezvous.malformedGreetings(),
                    protocols.coherence.fetcher().remoteFaults(),
                    protocols.coherence.fetcher().pagesFetched(),
                    protocols.coherence.diffsSent(),
                    protocols.coherence.residentBytes());
        } finally {
            host.exit();
        }
    }

    @Override
    public void abort(Throwable cause) {
        DsmException failure = machine.asFailure(Objects.requireNonNull(cause, "cause"), "aborted the job");
        host.enter();
        try {
            machine.ending.fail(failure);
        } finally {
            host.exit();
        }
    }

    @Override
    public void onFailure(Consumer<DsmException> listener) {
        listeners.add(Objects.requireNonNull(listener, "listener"));
    }

    @Override
    public void close() {
        boolean usable = monitor.enterAnyway();
        try {
            arrays.clear();
            if (!usable) return;
            monitor.markClosed();
            protocols.coherence.revokeAll();
            protocols.locks.leave();
            protocols.coherence.releaser().publish(() -> protocols.departures.leave(protocols.collectives.entered()));
        } finally {
            monitor.exit();
        }
    }

    /** Returns whether this node has been closed, or its job has ended. */
    public boolean isLeaving() {
        boolean usable = monitor.enterAnyway();
        monitor.exit();
        return !usable;
    }

    /** Returns whether the job has ended and this node's port is closed. */
    public boolean isStopped() {
        host.enter();
        try {
            return host.isStopped();
        } finally {
            host.exit();
        }
    }

    /** Waits until {@link #isStopped}, and returns the job's failure if it had one. */
    public @Nullable DsmException awaitStop() {
        host.enter();
        try {
            host.await(host::isStopped);
            listeners.awaitCalls();
            return machine.ending.failure();
        } finally {
            host.exit();
        }
    }
}
