package io.pagewire.node;

import io.pagewire.Barrier;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.barrier.ThreadBarriers.Gate;
import io.pagewire.coherence.Coherence;
import io.pagewire.wire.Name;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/** A barrier of threads, as a blocking call. */
final class NamedBarrier implements Barrier {
    /** One thread's wait. Pooled, so that a barrier allocates nothing. */
    private final class Turn implements BooleanSupplier {
        long ticket;

        @Override
        public boolean getAsBoolean() {
            return gate.isOpenFor(ticket) ? coherence.isSettled() : gate.brokenBy() != DsmException.NO_RANK;
        }
    }

    private final Monitor monitor;
    private final Coherence coherence;
    private final String name;
    private final Gate gate;
    private final ArrayDeque<Turn> spareTurns = new ArrayDeque<>();

    NamedBarrier(Monitor monitor, Protocols protocols, String name, int parties) {
        if (parties < 1) {
            throw new IllegalArgumentException("the barrier \"" + name + "\" cannot have " + parties + " parties");
        }
        this.monitor = monitor;
        this.coherence = protocols.coherence;
        this.name = name;
        monitor.enter();
        try {
            gate = protocols.barriers.open(Name.of(name), parties);
        } finally {
            monitor.exit();
        }
        if (gate.parties() != parties) {
            int rank = protocols.post.rank();
            throw new DsmException(
                    Reason.MISMATCH,
                    rank,
                    "rank " + rank + " opened the barrier \"" + name + "\" for " + gate.parties()
                            + " parties, and now for " + parties);
        }
    }

    @Override
    public void await() {
        monitor.enter();
        try {
            Turn turn = spareTurns.isEmpty() ? new Turn() : spareTurns.remove();
            turn.ticket = gate.arrive();
            monitor.await(turn);
            spareTurns.add(turn);
            if (!gate.isOpenFor(turn.ticket)) {
                throw new DsmException(
                        Reason.NODE_LEFT,
                        gate.brokenBy(),
                        "rank " + gate.brokenBy() + " has left, so the barrier \"" + name + "\" cannot complete");
            }
        } finally {
            monitor.exit();
        }
    }

    @Override
    public int parties() {
        return gate.parties();
    }
}
