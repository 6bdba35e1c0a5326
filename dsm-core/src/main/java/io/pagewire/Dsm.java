package io.pagewire;

import io.pagewire.jvm.Jobs;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.function.Consumer;

/**
 * One node's handle on a job's shared memory. Any thread may use it.
 *
 * <pre>{@code
 * try (Dsm dsm = Dsm.join()) {
 *     SharedLongArray squares = dsm.longArray("squares", dsm.size());
 *     squares.set(dsm.rank(), (long) dsm.rank() * dsm.rank());
 *     dsm.barrier();
 *     System.out.println(squares.get(dsm.size() - 1));
 * }
 * }</pre>
 *
 * <p>Arrays, locks and barriers are found by name: the same name is the same thing on every node. Each kind has names
 * of its own, of up to 1,024 bytes in UTF-8. Once the job has failed, every call that needs another node throws {@link
 * DsmException}.
 */
public interface Dsm extends AutoCloseable {
    /**
     * Joins the cluster that {@code dsm.*} system properties and {@code DSM_*} variables describe, or the {@linkplain
     * DsmConfig.Launcher launcher} that started this JVM. With none of these it is a cluster of one.
     *
     * @throws DsmException if the settings are partial or wrong, or the cluster does not form in time
     */
    static Dsm join() {
        return Jobs.join(DsmConfig.fromEnvironment().build());
    }

    /**
     * Joins a cluster, and returns when all of its nodes have. An exception that later escapes the calling thread
     * aborts the job.
     *
     * @throws DsmException if the cluster does not form in time
     */
    static Dsm join(DsmConfig config) {
        return Jobs.join(config);
    }

    /**
     * Returns the failure, so far, of the job that this JVM joined last. It is for code that runs other people's
     * programs, which may have aborted and then returned normally.
     */
    static Optional<DsmException> lastFailure() {
        return Jobs.lastFailure();
    }

    /** Returns this node's number, from 0. */
    int rank();

    /** Returns the number of nodes. */
    int size();

    /**
     * Opens the array with this name, creating it if no node has yet. Any thread may do so, in any order and at any
     * time.
     *
     * @throws DsmException if the array exists with another type or length
     */
    SharedDoubleArray doubleArray(String name, long length);

    /**
     * Like {@link #doubleArray(String, long)}, and says where the pages live.
     *
     * @throws DsmException if the array exists with another type, length or placement
     */
    SharedDoubleArray doubleArray(String name, long length, Placement placement);

    /**
     * Opens an array that another node or thread makes, whatever its length.
     *
     * @throws DsmException if it has another type, or nobody has made it within the failure timeout
     */
    SharedDoubleArray doubleArray(String name);

    /** Opens an array of {@code float}, as {@link #doubleArray(String, long)} does. */
    SharedFloatArray floatArray(String name, long length);

    /** Opens an array of {@code float}, as {@link #doubleArray(String, long, Placement)} does. */
    SharedFloatArray floatArray(String name, long length, Placement placement);

    /** Opens an array of {@code float}, as {@link #doubleArray(String)} does. */
    SharedFloatArray floatArray(String name);

    /** Opens an array of {@code long}, as {@link #doubleArray(String, long)} does. */
    SharedLongArray longArray(String name, long length);

    /** Opens an array of {@code long}, as {@link #doubleArray(String, long, Placement)} does. */
    SharedLongArray longArray(String name, long length, Placement placement);

    /** Opens an array of {@code long}, as {@link #doubleArray(String)} does. */
    SharedLongArray longArray(String name);

    /** Opens an array of {@code int}, as {@link #doubleArray(String, long)} does. */
    SharedIntArray intArray(String name, long length);

    /** Opens an array of {@code int}, as {@link #doubleArray(String, long, Placement)} does. */
    SharedIntArray intArray(String name, long length, Placement placement);

    /** Opens an array of {@code int}, as {@link #doubleArray(String)} does. */
    SharedIntArray intArray(String name);

    /** Opens an array of {@code byte}, as {@link #doubleArray(String, long)} does. */
    SharedByteArray byteArray(String name, long length);

    /** Opens an array of {@code byte}, as {@link #doubleArray(String, long, Placement)} does. */
    SharedByteArray byteArray(String name, long length, Placement placement);

    /** Opens an array of {@code byte}, as {@link #doubleArray(String)} does. */
    SharedByteArray byteArray(String name);

    /**
     * Returns the cluster-wide lock with this name. It is reentrant and owned by a thread, and no waiter starves.
     * Taking it reveals everything that happened before its last release. {@code newCondition()} returns the lock's one
     * unnamed condition, which is the same on every node.
     */
    default Lock lock(String name) {
        return lock(name, Consistency.LAZY_RELEASE);
    }

    /**
     * Like {@link #lock(String)}, and says what taking the lock promises. Taking a lock that is in use with another
     * consistency throws {@link DsmException}.
     */
    Lock lock(String name, Consistency consistency);

    /**
     * Returns the read-write lock with this name. Both sides are reentrant, a writer may take the read lock but not the
     * reverse, and no waiter starves. A node retakes the read lock without a message until a writer has asked.
     */
    ReadWriteLock readWriteLock(String name);

    /** Returns a further condition of a lock or write lock from this node. The same name is the same on every node. */
    Condition condition(Lock lock, String name);

    /** Returns the atomic with this name. */
    SharedAtomicLong atomicLong(String name);

    /**
     * Waits until one thread of every node has called this. What any node wrote before is visible to all afterwards.
     *
     * @throws DsmException if a node has left, or has called another collective
     */
    void barrier();

    /**
     * Starts sending what this node has written so far to the nodes that keep reading it, and returns. It orders
     * nothing. Called between writing a halo and the rest of a step, it lets the halo travel while the node computes.
     */
    void publish();

    /** Returns the barrier with this name, at which {@code parties} threads meet, wherever they run. */
    Barrier barrier(String name, int parties);

    /** A {@link #barrier()} that also combines one value from each node, as a left fold in rank order. */
    double allReduce(double value, Reduction reduction);

    /** A {@link #barrier()} that also combines one value from each node, as a left fold in rank order. */
    long allReduce(long value, Reduction reduction);

    /** An {@link #allReduce(double, Reduction)} of each element, in place. All nodes give the same length. */
    void allReduce(double[] values, Reduction reduction);

    /** See {@link #allReduce(double[], Reduction)}. */
    void allReduce(float[] values, Reduction reduction);

    /** See {@link #allReduce(double[], Reduction)}. */
    void allReduce(long[] values, Reduction reduction);

    /** See {@link #allReduce(double[], Reduction)}. */
    void allReduce(int[] values, Reduction reduction);

    /** A {@link #barrier()} that also returns the value of rank {@code root} on every node. */
    double broadcast(double value, int root);

    /** A {@link #barrier()} that also returns the value of rank {@code root} on every node. */
    long broadcast(long value, int root);

    /**
     * A {@link #barrier()} that also copies the values of rank {@code root} over every other node's, of the same
     * length.
     */
    void broadcast(double[] values, int root);

    /** See {@link #broadcast(double[], int)}. */
    void broadcast(float[] values, int root);

    /** See {@link #broadcast(double[], int)}. */
    void broadcast(long[] values, int root);

    /** See {@link #broadcast(double[], int)}. */
    void broadcast(int[] values, int root);

    /** See {@link #broadcast(double[], int)}. */
    void broadcast(byte[] values, int root);

    /**
     * Runs the body on {@code threadsPerNode} threads of every node, of which the caller is one. This is a collective:
     * every node calls it with the same count, and it begins and ends with a barrier. If the body throws, the job is
     * aborted and the exception is rethrown here.
     */
    void parallel(int threadsPerNode, Consumer<Worker> body);

    /**
     * Starts a thread on this node, which does not keep the JVM alive. If the body throws, the job is aborted. Unlike a
     * {@link Thread}, it also runs in a simulation.
     */
    DsmThread startThread(String name, Runnable body);

    /** Returns this node's clock: {@link System#nanoTime}, or modelled time in a simulation. */
    long nanoTime();

    /**
     * Lets this much time pass on the clock of {@link #nanoTime}.
     *
     * @throws DsmException if the job fails meanwhile
     */
    void sleep(Duration duration) throws InterruptedException;

    /** Returns this node's counters. */
    Stats stats();

    /** Ends the job on every node, with this cause. It does nothing once the job has ended. */
    void abort(Throwable cause);

    /** Has the listener called once, on a thread of its own, if the job fails or has already failed. */
    void onFailure(Consumer<DsmException> listener);

    /**
     * Publishes this node's writes, says that it is leaving, and returns. The JVM stays up and serves its pages until
     * every node has left. Closing again, or after a failure, does nothing.
     */
    @Override
    void close();
}
