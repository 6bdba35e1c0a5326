package io.pagewire.node;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.barrier.Collective;
import io.pagewire.barrier.Collectives;
import io.pagewire.membership.Departures;
import java.util.function.BooleanSupplier;

/** Runs the calls that every node makes together. */
final class CollectiveCalls {
    private final Monitor monitor;
    private final Collectives collectives;
    private final Departures departures;
    private final BooleanSupplier over;
    private boolean occupied;

    CollectiveCalls(Monitor monitor, Protocols protocols) {
        this.monitor = monitor;
        collectives = protocols.collectives;
        departures = protocols.departures;
        over = () ->
                collectives.isComplete() ? protocols.coherence.isSettled() : departures.rulesOut(collectives.entered());
    }

    long run(Collective.Kind kind, int operand, long value) {
        monitor.enter();
        try {
            if (occupied) {
                throw new IllegalStateException(
                        "two threads of one node are in a collective call; threads meet at barrier(name, parties)");
            }
            occupied = true;
            try {
                if (collectives.isComplete()) collectives.enter(kind, operand, value);
                monitor.await(over);
            } finally {
                occupied = false;
            }
            if (!collectives.isComplete()) {
                int rank = departures.earliestLeaver();
                throw new DsmException(
                        Reason.NODE_LEFT,
                        rank,
                        "rank " + rank + " has left, so " + collectives.current() + " cannot complete");
            }
            return collectives.result();
        } finally {
            monitor.exit();
        }
    }
}
