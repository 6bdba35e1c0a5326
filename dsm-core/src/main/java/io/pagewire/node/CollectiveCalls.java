package io.pagewire.node;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.barrier.Collective;
import io.pagewire.barrier.Collective.Kind;
import io.pagewire.barrier.Collectives;
import io.pagewire.membership.Departures;
import io.pagewire.memory.ElementType;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.function.BooleanSupplier;
import org.agrona.UnsafeApi;

/** Runs the calls that every node makes together. */
final class CollectiveCalls {
    /** A long array goes in pieces, so that a root never holds more than this for each node. */
    private static final int PIECE_BYTES = 256 * 1024;

    /** After this many in a row with nothing urgent between them, the program is taken to run in lock step. */
    private static final int QUIET_COLLECTIVES = 8;

    private final Monitor monitor;
    private final Post post;
    private final Collectives collectives;
    private final Departures departures;
    private final BooleanSupplier over;
    private final MessageWriter values = new MessageWriter();
    private boolean occupied;
    private long urgentMessages;
    private long quietSince;

    CollectiveCalls(Monitor monitor, Protocols protocols) {
        this.monitor = monitor;
        post = protocols.post;
        collectives = protocols.collectives;
        departures = protocols.departures;
        over = () ->
                collectives.isComplete() ? protocols.coherence.isSettled() : departures.rulesOut(collectives.entered());
    }

    void run(Kind kind, int operand) {
        run(kind, ElementType.LONG, operand, 0);
    }

    /** Runs a collective on one value of eight bytes, and returns its result if it has one. */
    long run(Kind kind, ElementType type, int operand, long bits) {
        enter();
        try {
            values.clear().putLong(bits);
            MessageReader result = exchange(kind, type, operand, Collective.SCALAR);
            return result.remaining() == 0 ? 0 : result.getLong();
        } finally {
            exit();
        }
    }

    /** Runs a collective on a Java array, in place. */
    void run(Kind kind, ElementType type, int operand, Object array, int length) {
        enter();
        try {
            int done = 0;
            do {
                int count = Math.min(length - done, PIECE_BYTES >> type.shift());
                int bytes = count << type.shift();
                long at = values.clear().append(bytes);
                UnsafeApi.copyMemory(array, type.heapOffset(done), values.array(), at, bytes);
                MessageReader result = exchange(kind, type, operand, length);
                UnsafeApi.copyMemory(result.base(), result.take(bytes), array, type.heapOffset(done), bytes);
                done += count;
            } while (done < length);
        } finally {
            exit();
        }
    }

    private MessageReader exchange(Kind kind, ElementType type, int operand, int length) {
        // After a node has left, the collective that failed stays incomplete, and so do all later ones.
        if (collectives.isComplete()) collectives.enter(kind, type, operand, length, values);
        if (urgentMessages != post.urgent()) quietSince = collectives.entered();
        urgentMessages = post.urgent();
        if (collectives.entered() - quietSince >= QUIET_COLLECTIVES) {
            monitor.scheduler().expectNoRequests();
        }
        monitor.await(over);
        if (collectives.isComplete()) return collectives.result();
        int rank = departures.earliestLeaver();
        throw new DsmException(
                Reason.NODE_LEFT, rank, "rank " + rank + " has left, so " + collectives.current() + " cannot complete");
    }

    private void enter() {
        monitor.enter();
        if (occupied) {
            monitor.exit();
            throw new IllegalStateException(
                    "two threads of one node are in a collective call; threads meet at barrier(name, parties)");
        }
        occupied = true;
    }

    private void exit() {
        occupied = false;
        monitor.exit();
    }
}
