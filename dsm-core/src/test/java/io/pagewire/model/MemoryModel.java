package io.pagewire.model;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Happens-before, written down with no pages, versions or messages. Every write gets a number, and every thread and
 * synchronisation object has the set of writes that happen before it.
 *
 * <p>A thread may write an element, or rely on what it reads, only if the element's last write is in its set. Programs
 * that ask before each access are free of races by construction, and exactly one value is right for each read.
 */
final class MemoryModel {
    /** The history of one element. */
    static final class Cell {
        /** Write 0 is the initial zero, which every thread knows. */
        private int lastWrite;

        private long value;
        private int readsUnderWay;
        private final Set<Long> everHeld = new HashSet<>(Set.of(0L));
    }

    private final Map<Long, Cell> cells = new HashMap<>();
    private int writes;
    private long checkedReads;

    Cell cell(int array, long index) {
        return cells.computeIfAbsent(index << 8 | array, key -> new Cell());
    }

    /** Returns the number of reads for which exactly one value, not the initial one, was right. */
    long checkedReads() {
        return checkedReads;
    }

    boolean mayWrite(BitSet known, Cell cell) {
        return isOrdered(known, cell) && cell.readsUnderWay == 0;
    }

    /** Records a write that is about to be made, and returns its number. */
    int write(Cell cell, long value) {
        cell.lastWrite = ++writes;
        cell.value = value;
        cell.everHeld.add(value);
        return writes;
    }

    /** Returns whether the read is free of races. If so, no write is allowed until it ends. */
    boolean beginRead(BitSet known, Cell cell) {
        boolean ordered = isOrdered(known, cell);
        if (ordered) cell.readsUnderWay++;
        return ordered;
    }

    void endRead(Cell cell, boolean ordered, long seen, Object where) {
        if (!ordered) {
            if (!cell.everHeld.contains(seen)) {
                throw new AssertionError(where + " read " + seen + ", which nobody wrote");
            }
            return;
        }
        cell.readsUnderWay--;
        if (cell.lastWrite != 0) checkedReads++;
        if (seen != cell.value) {
            throw new AssertionError(
                    where + " read " + seen + ", not the " + cell.value + " of write " + cell.lastWrite);
        }
    }

    private static boolean isOrdered(BitSet known, Cell cell) {
        return cell.lastWrite == 0 || known.get(cell.lastWrite);
    }
}
