package io.pagewire.model;

import io.pagewire.Dsm;
import io.pagewire.model.RandomProgram.SyncObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/** One thread's random use of locks: nested, re-entered, tried, and waited on. It also checks mutual exclusion. */
final class LockSteps {
    private record Held(int number, Lock lock, SyncObject model) {}

    private final RandomProgram program;
    private final Dsm dsm;
    private final SplittableRandom random;
    private final BitSet known;
    private final List<Held> held = new ArrayList<>();

    LockSteps(RandomProgram program, Dsm dsm, SplittableRandom random, BitSet known) {
        this.program = program;
        this.dsm = dsm;
        this.random = random;
        this.known = known;
    }

    void step() throws InterruptedException {
        if (held.isEmpty() || random.nextInt(3) == 0) {
            acquire();
        } else if (random.nextInt(6) == 0) {
            useCondition(held.get(held.size() - 1));
        } else {
            release(held.remove(random.nextInt(held.size())));
        }
    }

    void releaseAll() {
        while (!held.isEmpty()) release(held.remove(random.nextInt(held.size())));
    }

    /** Locks are taken in the order of their numbers, so the program cannot deadlock. */
    private void acquire() throws InterruptedException {
        int highest = held.isEmpty() ? -1 : held.get(held.size() - 1).number;
        int number = random.nextInt(Math.max(0, highest), program.scenario.locks);
        Held next = new Held(number, dsm.lock("lock" + number), program.sync("lock" + number));
        if (number == highest) {
            if (!next.lock.tryLock()) throw new AssertionError("the owner could not re-enter lock " + number);
            next.lock.unlock();
        } else if (take(next.lock)) {
            held.add(next);
            entered(next);
        }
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
        switch (random.nextInt(3)) {
            case 0 -> last.lock.newCondition().signal();
            case 1 -> last.lock.newCondition().signalAll();
            default -> {
                leaving(last);
                last.lock.newCondition().awaitNanos(random.nextInt(5_000_000));
                entered(last);
            }
        }
    }

    private void release(Held each) {
        leaving(each);
        each.lock.unlock();
    }

    private void entered(Held each) {
        if (each.model.writers++ > 0) throw new AssertionError("two threads hold lock " + each.number);
        known.or(each.model.released);
    }

    private void leaving(Held each) {
        each.model.writers--;
        each.model.released.or(known);
    }
}
