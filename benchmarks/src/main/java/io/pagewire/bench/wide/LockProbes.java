package io.pagewire.bench.wide;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.Placement;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedLongArray;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToLongBiFunction;

/** Locks, conditions and atomics. */
final class LockProbes {
    private static final Probe.Sizes LOCKS = Probe.Sizes.from(37, "locks");
    private static final Probe.Sizes ATOMICS = Probe.Sizes.from(7, "atomics");
    private static final Probe.Sizes WRITTEN = Probe.Sizes.from(37, "longs");

    private LockProbes() {}

    static List<Probe> all() {
        BiFunction<Dsm, String, Lock> lazy = Dsm::lock;
        BiFunction<Dsm, String, Lock> scope = (dsm, name) -> dsm.lock(name, Consistency.SCOPE);
        BiFunction<Dsm, String, Lock> read =
                (dsm, name) -> dsm.readWriteLock(name).readLock();
        BiFunction<Dsm, String, Lock> write =
                (dsm, name) -> dsm.readWriteLock(name).writeLock();
        return List.of(
                cached("lazy lock, cached", lazy, Lock::lock),
                cached("lazy lock, cached, tryLock", lazy, lock -> expect(lock.tryLock(), "a free lock was refused")),
                cached("scope lock, cached", scope, Lock::lock),
                cached("read lock, cached", read, Lock::lock),
                cached("write lock, cached", write, Lock::lock),
                Probe.onRankZero(
                        "lazy lock, first use",
                        "lock",
                        Probe.Sizes.NONE,
                        cell -> cell.apart(step -> pass(cell.dsm().lock(cell.ownName() + " " + step), Lock::lock))),
                handedOver("lazy lock, handed over", cell -> turns(cell, lazy)),
                handedOver("scope lock, handed over", cell -> turns(cell, scope)),
                handedOver("write lock, handed over", cell -> turns(cell, write)),
                handedOver(
                        "read lock then write lock, handed over",
                        cell -> turns(cell, write).lookingUnder(read.apply(cell.dsm(), cell.name()))),
                handedOver(
                        "condition, handed over",
                        cell -> turns(cell, lazy)
                                .waitingOn(cell.dsm().lock(cell.name()).newCondition())),
                handedOver(
                        "named condition, handed over",
                        cell -> turns(cell, scope)
                                .waitingOn(cell.dsm().condition(scope.apply(cell.dsm(), cell.name()), "turn"))),
                atomic("get", 0, (atomic, value) -> atomic.get()),
                atomic("getAndAdd", 1, (atomic, value) -> atomic.getAndAdd(1)),
                atomic("getAndSet", 1, (atomic, value) -> atomic.getAndSet(value + 1)),
                atomic("compareAndExchange", 1, (atomic, value) -> atomic.compareAndExchange(value, value + 1)),
                atomic("getAndUpdate", 1, (atomic, value) -> atomic.getAndUpdate(old -> old + 1)),
                Probe.everywhere("atomic getAndAdd, contended", "call", Probe.Sizes.NONE, cell -> {
                    SharedAtomicLong atomic = cell.dsm().atomicLong(cell.name());
                    return contended(cell, () -> atomic.getAndAdd(1), atomic::get);
                }),
                Probe.everywhere("long getAndAdd, contended", "call", Probe.Sizes.NONE, cell -> {
                    SharedLongArray array = cell.dsm().longArray(cell.name(), 1);
                    return contended(cell, () -> array.getAndAdd(0, 1), () -> array.get(0))
                            .then(() -> cell.free(array));
                }),
                Probe.everywhere("atomic awaitChange", "round trip", Probe.Sizes.NONE, LockProbes::pingPong)
                        .onOneThread());
    }

    private static void pass(Lock lock, Consumer<Lock> take) {
        take.accept(lock);
        lock.unlock();
    }

    /** Each thread goes round locks of its own. */
    private static Probe cached(String name, BiFunction<Dsm, String, Lock> kind, Consumer<Lock> take) {
        return Probe.onRankZero(name, "lock", LOCKS, cell -> {
            Lock[] locks = new Lock[cell.size()];
            Arrays.setAll(locks, i -> kind.apply(cell.dsm(), cell.ownName() + " " + i));
            Operation passes = times -> {
                for (int pass = 0; pass < times; pass++) {
                    for (Lock lock : locks) pass(lock, take);
                }
                return (long) times * locks.length;
            };
            passes.run(1);
            return passes;
        });
    }

    private static Probe handedOver(String name, Function<Cell, Operation> open) {
        return Probe.everywhere(name, "turn", WRITTEN, open);
    }

    private static Turns turns(Cell cell, BiFunction<Dsm, String, Lock> kind) {
        return new Turns(cell, kind.apply(cell.dsm(), cell.name()), cell.size(), Placement.FIRST_WRITER);
    }

    /** Each thread goes round atomics of its own. A call is given the value, adds to it, and returns the old one. */
    private static Probe atomic(String name, int added, ToLongBiFunction<SharedAtomicLong, Long> call) {
        return Probe.onRankZero("atomic " + name, "call", ATOMICS, cell -> {
            SharedAtomicLong[] atomics = new SharedAtomicLong[cell.size()];
            Arrays.setAll(atomics, i -> cell.dsm().atomicLong(cell.ownName() + " " + i));
            return cell.apart(step -> {
                long value = (step - 1) / atomics.length * added;
                expect("an atomic", call.applyAsLong(atomics[(int) ((step - 1) % atomics.length)], value), value);
            });
        });
    }

    /** The barrier ends the run for all, since the node that keeps the counter finishes long before the other. */
    private static Operation contended(Cell cell, Runnable add, LongSupplier total) {
        long[] added = new long[1];
        Operation adding = times -> {
            for (int i = 0; i < times; i++) add.run();
            added[0] += times;
            cell.worker().barrier();
            return times;
        };
        return adding.then(() ->
                expect("the count", total.getAsLong(), added[0] * cell.worker().count()));
    }

    private static Operation pingPong(Cell cell) {
        int rank = cell.dsm().rank();
        SharedAtomicLong mine = cell.dsm().atomicLong(cell.name() + " " + rank);
        SharedAtomicLong theirs = cell.dsm().atomicLong(cell.name() + " " + (1 - rank));
        return cell.together(step -> {
            try {
                if (rank == 0) mine.set(step);
                expect("the changed value", theirs.awaitChange(step - 1), step);
                if (rank == 1) mine.set(step);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
