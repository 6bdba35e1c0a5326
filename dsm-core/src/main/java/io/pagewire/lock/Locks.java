package io.pagewire.lock;

import static io.pagewire.lock.LockState.NOBODY;

import io.pagewire.coherence.Coherence;
import io.pagewire.lock.Waiter.Outcome;
import io.pagewire.wire.Name;
import io.pagewire.wire.Post;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of this node's threads has each lock, and when the token moves on. Waiters are served in order. How
 * often one is overtaken, and how often a lock passes locally while another node waits, is bounded, so nobody starves.
 */
public final class Locks {
    /** How many idle locks a node keeps, ready to be retaken without a message. */
    public static final int IDLE_LOCKS_KEPT = 16_384;

    static final int MAX_LOCAL_PASSES = 64;

    private final int rank;
    private final LockTable table;
    private final TokenLine line;
    private final Leases leases;
    private final Conditions conditions;
    private final @Nullable LockAhead ahead;

    public Locks(Post post, Coherence coherence, int idleLocksKept, boolean asksAhead) {
        rank = post.rank();
        table = new LockTable(post, idleLocksKept, this::advance);
        line = new TokenLine(post, coherence, table);
        leases = new Leases(post, coherence, table);
        conditions = new Conditions(post);
        ahead = asksAhead && post.nodes() > 1 ? new LockAhead(table, line) : null;
    }

    /** Returns the lock's record. It stays valid while the lock is held or waited for. */
    public LockState find(LockKind kind, Name name) {
        LockState lock = table.find(kind, name);
        table.noteIdle(lock);
        return lock;
    }

    public Conditions conditions() {
        return conditions;
    }

    /** Takes the lock if that needs no wait and no message. */
    public boolean takeAtOnce(LockState lock, Object thread, boolean shared) {
        lock.recentlyUsed = true;
        boolean reentry = lock.owner == thread || (shared && lock.holdsOf(thread, true) > 0);
        if (!reentry && !(lock.waiters.isEmpty() && canGrant(lock, shared)) && (shared || !overtake(lock))) {
            return false;
        }
        hold(lock, thread, shared);
        if (!reentry) lookAhead(lock, false);
        return true;
    }

    /**
     * Waking a thread takes far longer than most critical sections, so a running one may go first, but not for ever.
     */
    private static boolean overtake(LockState lock) {
        Waiter waking = lock.waking;
        if (waking == null || mustYield(lock) || ++waking.timesOvertaken > MAX_LOCAL_PASSES) return false;
        lock.setHolds(waking.thread, false, 0);
        waking.end(Outcome.WAITING);
        lock.waiters.add(0, waking);
        return true;
    }

    /** Puts a thread in line. One that is only trying learns as soon as possible whether it would have to wait. */
    public Waiter enqueue(LockState lock, Object thread, boolean shared, boolean trying) {
        Waiter waiter = new Waiter(thread, shared, trying);
        if (trying && (lock.wantedExclusively() || (!shared && (lock.hasReaders() || !lock.waiters.isEmpty())))) {
            waiter.end(Outcome.BUSY);
        } else {
            boolean missed = !lock.hasToken && !lock.requested;
            lock.waiters.add(waiter);
            advance(lock);
            lookAhead(lock, missed);
        }
        return waiter;
    }

    private void lookAhead(LockState lock, boolean missed) {
        if (ahead != null && lock.number >= 0) ahead.onTaking(lock, missed);
    }

    /** Undoes {@link #enqueue}, whatever its outcome. */
    public void cancel(LockState lock, Waiter waiter) {
        if (waiter.outcome() == Outcome.GRANTED) {
            release(lock, waiter.thread, waiter.shared, 1);
        } else if (lock.waiters.remove(waiter)) {
            advance(lock);
        }
    }

    /** Gives up some of the thread's holds. */
    public void release(LockState lock, Object thread, boolean shared, int count) {
        int holds = Math.max(0, lock.holdsOf(thread, shared) - count);
        lock.setHolds(thread, shared, holds);
        if (holds == 0) advance(lock);
    }

    /** Counts a release, and returns whether the releaser should look for another node's request. */
    public boolean countContestedRelease(LockState lock) {
        // Atomics are left alone: their users want many steps for each journey of the token.
        return lock.kind.isHeldByPrograms() && line.countContestedRelease(lock);
    }

    /** Opens the thin lock if nobody wants the lock. The caller has just held it, and must not use it again. */
    public void deflate(LockState lock) {
        if (lock.isIdle() && lock.watchers == 0 && canGrant(lock, false)) {
            lock.thin().open();
        }
    }

    /** Sends every later call to the protocol, which has stopped. */
    public void retire() {
        table.all().forEach(LockState::inflated);
    }

    /** Gives the owner back the holds that it had before it waited on a condition. */
    public void restoreHolds(LockState lock, int holds) {
        lock.holds = holds;
    }

    /** Passes on the locks that this node will never release, marked so that their waiters fail. */
    public void leave() {
        leases.leave();
        for (LockState lock : table.all()) {
            lock.inflated().waiters.clear();
            if (lock.kind.isHeldByPrograms()) {
                if (lock.owner != null) {
                    lock.token.abandonedBy = rank;
                    conditions.wakeAll(lock);
                }
            } else {
                lock.dropReaders();
            }
            if (lock.owner != null) lock.setHolds(lock.owner, false, 0);
            advance(lock);
        }
        conditions.unfinished().forEach(this::passOnSignal);
    }

    /** Takes a sleeper that will never wake out of its queue. A signal that was spent on it goes to the next. */
    private void passOnSignal(Conditions.Sleep sleep) {
        LockState lock = find(sleep.lock.kind, sleep.lock.name);
        Waiter waiter = new Waiter(sleep, false, false);
        waiter.errand = () -> {
            if (conditions.withdraw(lock, sleep)) conditions.signal(lock, sleep.sleeper.condition(), false);
        };
        lock.waiters.add(waiter);
        advance(lock);
    }

    public boolean hasWork() {
        return table.hasSurplus();
    }

    /** Gives up the idle locks beyond the limit. A token goes back to its manager, which forgets it if it is blank. */
    public void run() {
        for (LockState lock = table.takeSurplus(); lock != null; lock = table.takeSurplus()) {
            if (lock.manager != rank) {
                if (lock.hasToken) {
                    line.giveBack(lock);
                } else {
                    table.evict(lock);
                }
            } else if (lock.hasToken && lock.tail == rank) {
                forget(lock);
            }
        }
    }

    private void forget(LockState lock) {
        if (leases.heldElsewhere(lock)) {
            leases.callIn(lock, false);
            return;
        }
        lock.hasLease = false;
        lock.token.readers.clear();
        if (lock.token.isBlank()) table.evict(lock);
    }

    private void advance(LockState lock) {
        leases.advance(lock);
        serveWaiters(lock);
        if (lock.waiters.isEmpty() || lock.waiters.get(0).shared || lock.waiters.get(0).trying) leases.cancel(lock);
        if (lock.successor != NOBODY && lock.tokenAtRest() && lock.owner == null) {
            if (lock.waiters.isEmpty() || mustYield(lock)) line.handOff(lock);
        } else if (!lock.hasToken && !lock.requested && !lock.waiters.isEmpty()) {
            line.request(lock);
        }
        line.advanceProbes(lock);
        if (lock.isIdle()) table.noteIdle(lock);
    }

    private void serveWaiters(LockState lock) {
        while (!lock.waiters.isEmpty()) {
            Waiter first = lock.waiters.get(0);
            if (lock.hasToken && lock.token.abandonedBy != NOBODY) {
                first.abandon(lock.token.abandonedBy);
            } else if (canGrant(lock, first.shared)) {
                if (first.errand != null) {
                    first.errand.run();
                } else {
                    hold(lock, first.thread, first.shared);
                    if (!first.shared && !first.trying) lock.waking = first;
                }
                first.end(Outcome.GRANTED);
            } else if (first.shared || !mayUseToken(lock) || !leases.heldElsewhere(lock)) {
                return;
            } else if (first.trying && first.askedReaders) {
                first.end(Outcome.BUSY);
            } else {
                first.askedReaders = true;
                leases.callIn(lock, !first.trying);
                return;
            }
            lock.waiters.remove(0);
        }
    }

    private boolean canGrant(LockState lock, boolean shared) {
        if (!shared) return mayUseToken(lock) && !lock.hasReaders() && !leases.heldElsewhere(lock);
        return mayUseToken(lock) || (lock.hasLease && lock.revoker == NOBODY && lock.owner == null);
    }

    private static boolean mayUseToken(LockState lock) {
        return lock.tokenAtRest() && lock.owner == null && !mustYield(lock) && lock.token.abandonedBy == NOBODY;
    }

    private static boolean mustYield(LockState lock) {
        return lock.passes >= MAX_LOCAL_PASSES;
    }

    private void hold(LockState lock, Object thread, boolean shared) {
        int holds = lock.holdsOf(thread, shared);
        if (holds == Integer.MAX_VALUE) throw new IllegalStateException(lock + " is held too many times");
        if (holds == 0 && lock.successor != NOBODY && lock.hasToken) lock.passes++;
        if (shared && !lock.hasLease) leases.take(lock);
        lock.setHolds(thread, shared, holds + 1);
    }
}
