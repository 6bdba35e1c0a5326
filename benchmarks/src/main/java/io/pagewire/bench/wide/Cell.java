package io.pagewire.bench.wide;

import io.pagewire.Dsm;
import io.pagewire.SharedArray;
import io.pagewire.Worker;
import java.util.function.LongConsumer;

/**
 * One thread's place in the measurement of a probe at one size, with one number of threads.
 *
 * @param name the same on every thread, and different for each measurement
 */
record Cell(Dsm dsm, Worker worker, int size, String name) {
    /** Returns a name that no other thread has. */
    String ownName() {
        return name + " " + worker.index();
    }

    boolean isFirst() {
        return worker.index() == 0;
    }

    /** Returns an operation in which all threads share each unit. Its steps are numbered from 1, across runs. */
    Operation together(LongConsumer step) {
        return repeated(isFirst() ? 1 : 0, step);
    }

    /** Returns an operation in which each step of each thread is a unit. */
    Operation apart(LongConsumer step) {
        return repeated(1, step);
    }

    private static Operation repeated(int unitsPerStep, LongConsumer step) {
        return new Operation() {
            private long steps;

            @Override
            public long run(int times) {
                for (int i = 0; i < times; i++) step.accept(++steps);
                return (long) unitsPerStep * times;
            }
        };
    }

    /** Frees an array that all threads have used, when all have finished with it. */
    void free(SharedArray array) {
        worker.barrier();
        if (isFirst()) array.free();
    }
}
