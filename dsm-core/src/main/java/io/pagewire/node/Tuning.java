package io.pagewire.node;

import io.pagewire.coherence.Limits;
import io.pagewire.lock.Locks;

/**
 * The bounds inside a node that users have no need to set. Simulations shrink them, to reach the rare paths often.
 *
 * @param limits the bounds of coherence
 * @param idleLocksKept how many idle locks a node remembers
 */
public record Tuning(Limits limits, int idleLocksKept) {
    public static Tuning forNodes(int nodes) {
        return new Tuning(Limits.forNodes(nodes), Locks.IDLE_LOCKS_KEPT);
    }
}
