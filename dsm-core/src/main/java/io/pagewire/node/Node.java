package io.pagewire.node;

import io.pagewire.Barrier;
import io.pagewire.Consistency;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmThread;
import io.pagewire.Placement;
import io.pagewire.SharedAtomicLong;
import io.pagewire.Stats;
import io.pagewire.Worker;
import io.pagewire.array.PagedArray;
import io.pagewire.barrier.Collective.Kind;
import io.pagewire.coherence.Coherence;
import io.pagewire.lock.LockKind;
import io.pagewire.membership.Whereabouts;
import io.pagewire.memory.ElementType;
import io.pagewire.net.Host;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.fabric.live.Timing;
import io.pagewire.wire.Name;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One member of a job, on any {@link Host}: real sockets or a simulation. */
public final class Node extends TypedCalls implements Timing.Source {
    private record Sides(Lock readLock, Lock writeLock) implements ReadWriteLock {}

    private final Host host;
    private final NodeMachine machine;
    private final Monitor monitor;
    private final Protocols protocols;
    private final ArrayCalls arrays;
    private final CollectiveCalls collectives;
    private final FailureListeners listeners;

    private Node(Host host, NodeMachine machine, Monitor monitor, Protocols protocols, DsmConfig config) {
        this.host = host;
        this.machine = machine;
        this.monitor = monitor;
        this.protocols = protocols;
        arrays = new ArrayCalls(monitor, protocols, config.failureTimeout());
        collectives = new CollectiveCalls(monitor, protocols);
        listeners = new FailureListeners(host, machine.ending);
    }

    /**
     * Joins a job, and returns when all of its nodes have. If it cannot, the host has stopped when this throws.
     *
     * @param whereabouts where rank 0 is
     * @param random a number that no other node has chosen
     */
    public static Node join(Host host, DsmConfig config, Tuning tuning, Whereabouts whereabouts, long random) {
        NodeMachine machine = new NodeMachine(config, tuning, host.port(), whereabouts, random, host.nanoTime());
        Monitor monitor = new Monitor(host, machine.ending);
        host.start(machine);
        host.enter();
        try {
            host.await(() -> machine.protocols() != null || host.isStopped());
            Protocols protocols = machine.protocols();
            if (protocols == null) throw monitor.refusal();
            return new Node(host, machine, monitor, protocols, config);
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
    PagedArray open(String name, ElementType type, long length, @Nullable Placement placement) {
        if (placement != null && placement.rank() >= 0) checkRank(placement.rank());
        return arrays.open(name, type, length, placement);
    }

    @Override
    PagedArray find(String name, ElementType type) {
        return arrays.find(name, type);
    }

    @Override
    public Lock lock(String name, Consistency consistency) {
        return new ClusterLock(
                new LockCalls(monitor, protocols, LockKind.LOCK, name, Objects.requireNonNull(consistency)), false);
    }

    @Override
    public ReadWriteLock readWriteLock(String name) {
        LockCalls calls = new LockCalls(monitor, protocols, LockKind.READ_WRITE_LOCK, name);
        return new Sides(new ClusterLock(calls, true), new ClusterLock(calls, false));
    }

    @Override
    public Condition condition(Lock lock, String name) {
        // The mark keeps every name, the empty one too, apart from the unnamed condition.
        if (lock instanceof ClusterLock ours && ours.belongsTo(monitor)) return ours.condition("#" + Name.of(name));
        throw new IllegalArgumentException("the lock is not one of this node's");
    }

    @Override
    public SharedAtomicLong atomicLong(String name) {
        return new ClusterAtomicLong(new LockCalls(monitor, protocols, LockKind.ATOMIC, name));
    }

    @Override
    public void barrier() {
        collectives.run(Kind.BARRIER, 0);
    }

    @Override
    public void publish() {
        monitor.enter();
        try {
            protocols.coherence.releaser().publishEarly();
        } finally {
            monitor.exit();
        }
    }

    @Override
    public Barrier barrier(String name, int parties) {
        return new NamedBarrier(monitor, protocols, name, parties);
    }

    @Override
    long collective(Kind kind, ElementType type, int operand, long bits) {
        return collectives.run(kind, type, operand, bits);
    }

    @Override
    void collective(Kind kind, ElementType type, int operand, Object values, int length) {
        collectives.run(kind, type, operand, values, length);
    }

    @Override
    public void parallel(int threadsPerNode, Consumer<Worker> body) {
        new Team(this, monitor, collectives, threadsPerNode).run(body);
    }

    @Override
    public DsmThread startThread(String name, Runnable body) {
        Objects.requireNonNull(body, "body");
        NodeThread thread = new NodeThread(monitor);
        host.fork(Objects.requireNonNull(name, "name"), () -> thread.run(this, body));
        return thread;
    }

    @Override
    public long nanoTime() {
        return host.nanoTime();
    }

    @Override
    public void sleep(Duration duration) throws InterruptedException {
        if (duration.isNegative()) throw new IllegalArgumentException("cannot sleep for " + duration);
        host.enter();
        try {
            if (host.await(monitor::hasFailed, TimeUnit.NANOSECONDS.convert(duration))) throw monitor.refusal();
        } finally {
            host.exit();
        }
    }

    @Override
    public Optional<Timing> fabricTiming() {
        return host instanceof Timing.Source source ? source.fabricTiming() : Optional.empty();
    }

    @Override
    public Stats stats() {
        host.enter();
        try {
            TransportCounts counts = machine.transport.counts();
            Coherence.Counts pages = protocols.coherence.counts();
            return new Stats(
                    counts.messages(),
                    counts.datagrams(),
                    counts.bytes(),
                    counts.resends(),
                    counts.foreign() + counts.stale() + counts.malformed() + machine.rendezvous.malformedGreetings(),
                    pages.remoteFaults(),
                    pages.pagesFetched(),
                    pages.diffsSent(),
                    pages.pagesPushed(),
                    pages.homesMoved(),
                    pages.residentBytes(),
                    counts.multicastDatagrams());
        } finally {
            host.exit();
        }
    }

    /** Returns what a simple processor would have spent on this node's messages and pages. For the owner only. */
    public long workCycles() {
        return protocols.workCycles();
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

    public @Nullable DsmException failure() {
        host.enter();
        try {
            return machine.ending.failure();
        } finally {
            host.exit();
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

    /** Waits for a while until {@link #isStopped}, and returns whether it is. */
    public boolean awaitStop(long timeoutNs) {
        host.enter();
        try {
            boolean stopped = host.await(host::isStopped, timeoutNs);
            if (stopped) listeners.awaitCalls();
            return stopped;
        } catch (InterruptedException e) {
            return false;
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
