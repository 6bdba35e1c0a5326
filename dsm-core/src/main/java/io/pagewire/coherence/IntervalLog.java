package io.pagewire.coherence;

import static io.pagewire.wire.Invariant.check;

import io.pagewire.wire.MessageWriter;
import java.util.Arrays;
import org.agrona.DirectBuffer;

/**
 * The recent intervals of all nodes, with their write notices, in the order in which this node learnt of them. That
 * order respects happens-before, and they are passed on in it.
 *
 * <p>The log is bounded. When it is full its owner has the older half dropped, and the floor rises to match.
 */
final class IntervalLog {
    private static final int MAX_BYTES = 1 << 20;

    /** Every interval up to here has been applied. */
    final VectorTime time = new VectorTime();

    /** Intervals up to here can no longer be passed on one by one. */
    final VectorTime floor = new VectorTime();

    /** This node's own intervals up to here went out with a collective that is complete, and so reach all nodes. */
    long ownToldToAll;

    private final int maxIntervals;
    private final MessageWriter records = new MessageWriter();
    private int[] writers = new int[16];
    private long[] intervals = new long[16];
    private int[] ends = new int[16];
    private int size;

    IntervalLog(int maxIntervals) {
        this.maxIntervals = maxIntervals;
    }

    /** Layout of a record: the writer, its interval, the length of the notices, the notices. */
    void append(int writer, long interval, DirectBuffer notices, int offset, int length) {
        check(interval == time.get(writer) + 1, "a writer's intervals arrive without gaps");
        if (size == writers.length) {
            writers = Arrays.copyOf(writers, 2 * size);
            intervals = Arrays.copyOf(intervals, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
        }
        records.putVar(writer).putVar(interval).putVar(length).putBytes(notices, offset, length);
        writers[size] = writer;
        intervals[size] = interval;
        ends[size++] = records.length();
        time.raise(writer, interval);
    }

    boolean isFull() {
        return size > maxIntervals || records.length() > MAX_BYTES;
    }

    void trim() {
        while (isFull()) dropOldest((size + 1) / 2);
    }

    /** Jumps ahead to a time whose intervals were learnt from a summary, without their records. */
    void skipTo(VectorTime target) {
        for (int i = 0; i < target.size(); i++) {
            if (time.raise(target.nodeAt(i), target.intervalAt(i))) floor.raise(target.nodeAt(i), target.intervalAt(i));
        }
    }

    /** Writes the number of intervals after a time that covers the floor, and then their records. */
    void writeAfter(VectorTime since, MessageWriter out) {
        long missing = 0;
        for (int i = 0; i < time.size(); i++) missing += Math.max(0, time.intervalAt(i) - since.get(time.nodeAt(i)));
        out.putVar(missing);
        int from = size;
        while (missing > 0) {
            if (isAfter(--from, since)) missing--;
        }
        for (int i = from; i < size; i++) {
            if (isAfter(i, since)) out.putBytes(records.buffer(), start(i), ends[i] - start(i));
        }
    }

    private boolean isAfter(int record, VectorTime since) {
        return intervals[record] > since.get(writers[record]);
    }

    private int start(int record) {
        return record == 0 ? 0 : ends[record - 1];
    }

    private void dropOldest(int count) {
        for (int i = 0; i < count; i++) floor.raise(writers[i], intervals[i]);
        int bytes = start(count);
        records.dropFirst(bytes);
        size -= count;
        System.arraycopy(writers, count, writers, 0, size);
        System.arraycopy(intervals, count, intervals, 0, size);
        for (int i = 0; i < size; i++) ends[i] = ends[i + count] - bytes;
    }
}
