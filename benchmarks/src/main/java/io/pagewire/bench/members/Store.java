package io.pagewire.bench.members;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Arrays that the writer keeps under small keys, and that the reader fetches whole. Nothing is cached. */
public interface Store {
    int RING_PAGES = 1024;
    int LONGS_PER_PIECE = (1 << 20) / Long.BYTES;
    int FETCHES_IN_FLIGHT = 8;

    /** Keeps what the filler writes into an array of that length. */
    void put(int key, int length, Consumer<long[]> filler);

    /** Starts to fetch a value, and returns what waits for it. */
    Supplier<long[]> fetch(int key);

    default long[] get(int key) {
        return fetch(key).get();
    }

    /** Returns a store that writes straight into the arrays that are served. */
    static Store inPlace(long[][] values, IntFunction<Supplier<long[]>> fetch) {
        return new Store() {
            @Override
            public void put(int key, int length, Consumer<long[]> filler) {
                if (values[key].length != length) values[key] = new long[length];
                filler.accept(values[key]);
            }

            @Override
            public Supplier<long[]> fetch(int key) {
                return fetch.apply(key);
            }
        };
    }

    /** Returns how many keys a block needs. */
    static int pieces(int length) {
        return (length + LONGS_PER_PIECE - 1) / LONGS_PER_PIECE;
    }

    default Member.Pages pages(int longsPerPage) {
        return new Member.Pages() {
            private final long[] copy = new long[longsPerPage];
            private long reads;

            @Override
            public void write(long page, long[] values) {
                put((int) (page % RING_PAGES), longsPerPage, into -> System.arraycopy(values, 0, into, 0, into.length));
            }

            @Override
            public long[] read(long page) {
                reads++;
                System.arraycopy(get((int) (page % RING_PAGES)), 0, copy, 0, longsPerPage);
                return copy;
            }

            @Override
            public long misses() {
                return reads;
            }
        };
    }

    /** Returns a block in pieces of 1 MiB, each of which is summed while the next ones travel. */
    default Member.Block block(int length) {
        return new Member.Block() {
            @Override
            public void fill(long first) {
                for (int piece = 0; piece < pieces(length); piece++) {
                    int start = piece * LONGS_PER_PIECE;
                    put(piece, Math.min(LONGS_PER_PIECE, length - start), into -> {
                        for (int i = 0; i < into.length; i++) into[i] = first + start + i;
                    });
                }
            }

            @Override
            public long sum() {
                Queue<Supplier<long[]>> inFlight = new ArrayDeque<>();
                long total = 0;
                for (int asked = 0, done = 0; done < pieces(length); done++) {
                    while (asked < Math.min(pieces(length), done + FETCHES_IN_FLIGHT)) inFlight.add(fetch(asked++));
                    total += sumOf(inFlight.remove().get());
                }
                return total;
            }
        };
    }

    private static long sumOf(long[] values) {
        long total = 0;
        for (long value : values) total += value;
        return total;
    }
}
