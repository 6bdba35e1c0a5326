package io.pagewire.bench.wide;

/** One thread's part in a {@link Probe}. */
@FunctionalInterface
interface Operation {
    Operation NONE = times -> 0;

    /** Does the work so many times, and returns the units that this thread adds to the total. */
    long run(int times);

    /** Follows the last run and a barrier, to check values and free arrays. */
    default void finish() {}

    default Operation then(Runnable finishing) {
        Operation first = this;
        return new Operation() {
            @Override
            public long run(int times) {
                return first.run(times);
            }

            @Override
            public void finish() {
                first.finish();
                finishing.run();
            }
        };
    }
}
