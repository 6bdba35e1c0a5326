package io.pagewire.model;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.model.RandomProgram.SyncObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;

/** One thread's random use of locks: nested, re-entered, tried, and waited on. It also checks mutual exclusion. */
final class LockSteps {
    static final int LOCKS_TO_SWEEP = 24;

    private record Held(int number, Lock lock, SyncObject model, boolean scope, boolean shared) {}

    private final RandomProgram program;
    private final Dsm dsm;
    private final SplittableRandom random;
    private final BitSet known;
    private final List<Held> held = new ArrayList<>();
    // Only a lock that is kept and used again takes the thin path.
    private final Map<String, Lock> locks = new HashMap<>();
    private final Map<String, ReadWriteLock> readWriteLocks = new HashMap<>();
    private int swept;

    LockSteps(RandomProgram program, Dsm dsm, SplittableRandom random, BitSet known) {
        this.program = program;
        this.dsm = dsm;
        this.random = random;
        this.known = known;
    }

    void step() throws InterruptedException {
        if (program.scenario.locks == LOCKS_TO_SWEEP && random.nextInt(4) > 0) {
            sweep();
        } else if (held.isEmpty() || random.nextInt(3) == 0) {
            acquire();
        } else if (random.nextInt(6) == 0) {
            useCondition(held.get(held.size() - 1));
        } else {
            release(held.remove(random.nextInt(held.size())));
        }
    }

    /** A scope lock reveals exactly the writes that its holders made while they held it. */
    void onWrite(int write) {
        for (Held each : held) {
            if (each.scope) each.model.released.set(write);
        }
    }

    void releaseAll() {
        while (!held.isEmpty()) release(held.remove(random.nextInt(held.size())));
    }

    /** Moves on through the locks and keeps the last, so that the steps after it run under a token that came ahead. */
    private void sweep() {
        for (int left = random.nextInt(1, 6); left > 0; left--) {
            releaseAll();
            Held next = open(swept++ % LOCKS_TO_SWEEP);
            next.lock.lock();
            held.add(next);
            entered(next);
        }
    }

    /** Locks are taken in the order of their numbers, so the program cannot deadlock. */
    private void acquire() throws InterruptedException {
        int highest = held.isEmpty() ? -1 : held.get(held.size() - 1).number;
        int number = random.nextInt(Math.max(0, highest), program.scenario.locks);
        Held next = number == highest ? held.get(held.size() - 1) : open(number);
        if (number == highest) {
            if (!next.lock.tryLock()) throw new AssertionError("the owner could not re-enter lock " + number);
            next.lock.unlock();
        } else if (take(next.lock)) {
            held.add(next);
            entered(next);
        }
    }

    /** Of every four locks, two are scope locks and one is a read-write lock. */
    private Held open(int number) {
        String name = "lock" + number;
        int kind = (number + program.scenario.nodes) % 4;
        if (kind < 3) {
            boolean scope = kind > 0;
            return new Held(
                    number,
                    locks.computeIfAbsent(
                            name, unused -> dsm.lock(name, scope ? Consistency.SCOPE : Consistency.LAZY_RELEASE)),
                    program.sync(name),
                    scope,
                    false);
        }
        boolean shared = random.nextInt(3) > 0;
        ReadWriteLock sides = readWriteLocks.computeIfAbsent(name, dsm::readWriteLock);
        return new Held(number, shared ? sides.readLock() : sides.writeLock(), program.sync(name), false, shared);
    }

    private boolean take(Lock lock) throws InterruptedException {
        switch (random.nextInt(8)) {
            case 0 -> {
                return lock.tryLock();
            }
            case 1 -> {
                return lock.tryLock(random.nextInt(2000), TimeUnit.MICROSECONDS);
            }
            default -> lock.lock();
        }
        return true;
    }

    private void useCondition(Held last) throws InterruptedException {
        if (last.shared) return;
        Condition condition = random.nextBoolean() ? last.lock.newCondition() : dsm.condition(last.lock, "named");
        switch (random.nextInt(3)) {
            case 0 -> condition.signal();
            case 1 -> condition.signalAll();
            default -> {
                leaving(last);
                condition.awaitNanos(random.nextInt(5_000_000));
                entered(last);
            }
        }
    }

    private void release(Held each) {
        leaving(each);
        each.lock.unlock();
    }

    private void entered(Held each) {
        SyncObject model = each.model;
        if (model.writers > 0 || (!each.shared && model.readers > 0)) {
            throw new AssertionError("two threads hold lock " + each.number);
        }
        known.or(model.released);
        if (each.shared) {
            model.readers++;
        } else {
            model.writers++;
            known.or(model.releasedByReaders);
        }
    }

    private void leaving(Held each) {
        if (each.shared) {
            each.model.readers--;
            each.model.releasedByReaders.or(known);
        } else {
            each.model.writers--;
            if (!each.scope) each.model.released.or(known);
        }
    }
}
