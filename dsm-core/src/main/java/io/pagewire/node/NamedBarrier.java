package io.pagewire.node;

import io.pagewire.Barrier;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.barrier.ThreadBarriers.Gate;
import io.pagewire.wire.Name;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/** A barrier of threads, as a blocking call. */
final class NamedBarrier implements Barrier {
    /** One thread's wait. Pooled, so that a barrier allocates nothing. */
    private final class Turn implements BooleanSupplier {
        Gate gate;
        long ticket;

        Turn(Gate gate) {
            this.gate = gate;
        }

        @Override
        public boolean getAsBoolean() {
            return gate.isOpenFor(ticket) ? protocols.coherence.isSettled() : gate.brokenBy() != DsmException.NO_RANK;
        }
    }

    private final Monitor monitor;
    private final Protocols protocols;
    private final Name name;
    private final int parties;
    private final ArrayDeque<Turn> spareTurns = new ArrayDeque<>();

    NamedBarrier(Monitor monitor, Protocols protocols, String name, int parties) {
        if (parties < 1) {
            throw new IllegalArgumentException("the barrier \"" + name + "\" cannot have " + parties + " parties");
        }
        this.monitor = monitor;
        this.protocols = protocols;
        this.name = Name.of(name);
        this.parties = parties;
    }

    @Override
    public void await() {
        monitor.enter();
        try {
            Gate gate = open();
            Turn turn = spareTurns.isEmpty() ? new Turn(gate) : spareTurns.remove();
            turn.gate = gate;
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
        return parties;
    }

    private Gate open() {
        Gate gate = protocols.barriers.open(name, parties);
        if (gate.parties() == parties) return gate;
        int rank = protocols.post.rank();
        throw new DsmException(
                Reason.MISMATCH,
                rank,
                "rank " + rank + " opened the barrier \"" + name + "\" for " + gate.parties() + " parties, and now for "
                        + parties);
    }
}
