package io.pagewire.node;

import io.pagewire.coherence.Limits;
import io.pagewire.lock.Locks;
import java.util.function.LongSupplier;

/**
 * The bounds inside a node that are not settings. Simulations shrink them, to reach the rare paths often.
 *
 * @param limits the bounds of coherence
 * @param idleLocksKept how many idle locks a node remembers
 * @param defaultMemoryBytes finds the memory budget, if none is set
 */
public record Tuning(Limits limits, int idleLocksKept, LongSupplier defaultMemoryBytes) {
    public static Tuning forNodes(int nodes, LongSupplier defaultMemoryBytes) {
        return new Tuning(Limits.forNodes(nodes), Locks.IDLE_LOCKS_KEPT, defaultMemoryBytes);
    }
}
