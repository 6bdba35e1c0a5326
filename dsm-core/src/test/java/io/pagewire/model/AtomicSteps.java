package io.pagewire.model;

import io.pagewire.Dsm;
import io.pagewire.SharedAtomicLong;
import io.pagewire.model.RandomProgram.SyncObject;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * One thread's random use of atomic counters, named ones and array elements. Each value can be given out once, a read
 * sees every increment that had finished, and seeing a value reveals what happened before the increments up to it.
 */
final class AtomicSteps {
    private final RandomProgram program;
    private final Dsm dsm;
    private final SplittableRandom random;
    private final BitSet known;
    private final Map<String, SharedAtomicLong> atomics = new HashMap<>();

    AtomicSteps(RandomProgram program, Dsm dsm, SplittableRandom random, BitSet known) {
        this.program = program;
        this.dsm = dsm;
        this.random = random;
        this.known = known;
    }

    void step() throws InterruptedException {
        int number = random.nextInt(2);
        SharedAtomicLong atomic = atomics.computeIfAbsent("atomic" + number, dsm::atomicLong);
        SyncObject model = program.sync("atomic" + number);
        long finished = model.beforeValue.size();
        switch (random.nextInt(6)) {
            case 0 -> increment(model, atomic::incrementAndGet);
            case 1 -> increment(model, () -> atomic.updateAndGet(value -> value + 1));
            case 2 ->
                increment(
                        program.sync("element" + number),
                        () -> dsm.intArray("counters", 2).getAndAdd(number, 1) + 1);
            case 3 -> saw(model, atomic.awaitChange(finished, random.nextInt(3000), TimeUnit.MICROSECONDS), finished);
            default -> saw(model, atomic.get(), finished);
        }
    }

    private void increment(SyncObject model, LongSupplier increment) {
        long finished = model.beforeValue.size();
        BitSet before = (BitSet) known.clone();
        long value = increment.getAsLong();
        if (model.beforeValue.put(value, before) != null) throw new AssertionError(value + " was given out twice");
        saw(model, value, finished + 1);
    }

    private void saw(SyncObject model, long value, long least) {
        if (value < least) throw new AssertionError("a counter showed " + value + " after " + least + " increments");
        model.beforeValue.forEach((each, before) -> {
            if (each <= value) known.or(before);
        });
    }
}
