package io.pagewire.lock;

import java.util.Objects;
import java.util.stream.Stream;

/**
 * Finds threads that sweep through a row of numbered locks, and asks for the tokens ahead of them. A batch of requests
 * shares a datagram, and so do its grants, with one release between them. To the other nodes this is a node that stays
 * in line although none of its threads waits, so it is never wrong.
 */
final class LockAhead {
    private static final int SWEEPS = 8;

    /** A sweep may pass over locks for which it has nothing to do. */
    private static final int MAX_STEP = 4;

    private static final int MIN_LENGTH = 6;
    private static final int MAX_AHEAD = 32;

    private static final class Sweep {
        int row;
        int number = Integer.MIN_VALUE;

        /** The locks taken since the sweep began, or since a token was last lost before its turn. */
        int length;

        /** Tokens have been asked for up to here, not included. */
        int askedTo;

        /** The last lock of the sweep whose token was not here of its own accord. */
        int missed;
    }

    private final LockTable table;
    private final TokenLine line;
    private final Sweep[] sweeps = Stream.generate(Sweep::new).limit(SWEEPS).toArray(Sweep[]::new);

    LockAhead(LockTable table, TokenLine line) {
        this.table = table;
        this.line = line;
    }

    /** Notes that a thread is about to take a lock. Its own request, if it needs one, has been made. */
    void onTaking(LockState lock, boolean missed) {
        boolean wasAskedAhead = lock.askedAhead;
        lock.askedAhead = false;
        Sweep sweep = sweepBefore(lock);
        if (sweep.row == lock.row && sweep.number == lock.number) return;
        if (follows(sweep, lock)) {
            // Another node is at work just here, and more requests would only take its tokens in turn.
            boolean wasLost = missed && lock.number < sweep.askedTo;
            sweep.length = wasLost ? 0 : Math.min(MAX_AHEAD, sweep.length + 1);
            if (wasLost) sweep.askedTo = 0;
        } else {
            sweep.row = lock.row;
            sweep.length = 0;
            sweep.askedTo = 0;
            sweep.missed = -MAX_AHEAD;
        }
        sweep.number = lock.number;
        if (missed || wasAskedAhead) sweep.missed = lock.number;
        boolean isRunningLow = 2 * (sweep.askedTo - lock.number) <= sweep.length;
        if (sweep.length >= MIN_LENGTH && isRunningLow && lock.number - sweep.missed < MIN_LENGTH) ask(sweep, lock);
    }

    /** Goes no further ahead than the sweep is long, so one that ends wastes less than it has saved. */
    private void ask(Sweep sweep, LockState from) {
        Numbered name = Objects.requireNonNull(Numbered.parse(from.name.toString()));
        int end = from.number + 1 + sweep.length;
        for (int number = Math.max(sweep.askedTo, from.number + 1); number < end; number++) {
            LockState lock = table.find(from.kind, name.sibling(number));
            if (!lock.hasToken && !lock.requested) {
                lock.askedAhead = true;
                line.request(lock);
            }
            table.noteIdle(lock);
        }
        sweep.askedTo = end;
    }

    /** Returns the sweep that has come up to this lock, or else the one to give up for it, and puts it first. */
    private Sweep sweepBefore(LockState lock) {
        int found = 0;
        while (found < SWEEPS - 1 && !follows(sweeps[found], lock)) found++;
        Sweep sweep = sweeps[found];
        for (; found > 0; found--) sweeps[found] = sweeps[found - 1];
        sweeps[0] = sweep;
        return sweep;
    }

    private static boolean follows(Sweep sweep, LockState lock) {
        return sweep.row == lock.row && sweep.number <= lock.number && sweep.number >= lock.number - MAX_STEP;
    }
}
