package io.pagewire.bench.members;

/** One process, or one thread, of a system under test. All members make the same calls in the same order. */
public interface Member {
    /** The rank that writes {@link Pages} and a {@link Block}. */
    int WRITER = 1;

    /** The rank that reads them. */
    int READER = 0;

    int rank();

    int size();

    void barrier();

    /** Returns the wrapping sum of every member's value. It is never timed. */
    long sum(long value);

    Guarded guarded(int length);

    Pages pages(int longsPerPage);

    Block block(int length);

    /** Returns the stencil's grids, of which this member works on an even share of the rows. */
    Grids grids(int size);

    /** Some longs, at first zero, and the lock that guards them. */
    interface Guarded {
        /** Takes the lock and reads them. */
        void lock(long[] into);

        /** Writes them and releases the lock. */
        void unlock(long[] values);
    }

    /** Pages that the writer holds. Their numbers rise without end, and go round a ring of the system's choosing. */
    interface Pages {
        void write(long page, long[] values);

        /** Returns the page's values, which last until the next call. */
        long[] read(long page);

        /** Returns how many reads have gone to the writer. A system with no cache counts them all. */
        long misses();
    }

    /** A large array of longs that the writer holds. */
    interface Block {
        /** Writes consecutive values. */
        void fill(long first);

        long sum();
    }
}
