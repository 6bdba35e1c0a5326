package io.pagewire.bench.rivals;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.bench.members.Grids;
import io.pagewire.bench.members.HaloGrids;
import io.pagewire.bench.members.Member;
import io.pagewire.bench.members.Store;
import io.pagewire.bench.ranks.Orders;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the data grids have in common: collectives made of messages between pairs, and a map for the data. */
abstract class GridMember implements Member {
    private static final int GUARDED_KEYS_FROM = 0;
    private static final int PAGE_KEYS_FROM = 1_000_000;
    private static final int BLOCK_KEYS_FROM = 2_000_000;
    private static final int MOST_KEYS_TRIED = 1_000_000;
    private static final int POLL_MS = 5;
    private static final int MOST_POLLS = 120_000 / POLL_MS;

    private final Orders orders;

    GridMember(Orders orders) {
        this.orders = orders;
    }

    /** Sends a message to another rank, and returns the one that it sent in turn. */
    abstract Object swap(int other, Object message);

    abstract int ownerOf(int key);

    abstract void lock(int key);

    abstract void unlock(int key);

    /** Stores a copy. */
    abstract void put(int key, long[] value);

    abstract long @Nullable [] get(int key);

    abstract Supplier<long[]> fetch(int key);

    @Override
    public int rank() {
        return orders.rank();
    }

    @Override
    public int size() {
        return orders.size();
    }

    @Override
    public void barrier() {
        sum(0);
    }

    /** By recursive doubling, which for two members is one exchange. */
    @Override
    public long sum(long value) {
        long total = value;
        for (int distance = 1; distance < size(); distance *= 2) total += (Long) swap(rank() ^ distance, total);
        return total;
    }

    @Override
    public Guarded guarded(int length) {
        int key = keysOf(0, GUARDED_KEYS_FROM, 1)[0];
        return new Guarded() {
            @Override
            public void lock(long[] into) {
                GridMember.this.lock(key);
                long[] values = get(key);
                if (values != null) System.arraycopy(values, 0, into, 0, length);
            }

            @Override
            public void unlock(long[] values) {
                put(key, values);
                GridMember.this.unlock(key);
            }
        };
    }

    @Override
    public Pages pages(int longsPerPage) {
        return store(keysOf(WRITER, PAGE_KEYS_FROM, Store.RING_PAGES)).pages(longsPerPage);
    }

    @Override
    public Block block(int length) {
        return store(keysOf(WRITER, BLOCK_KEYS_FROM, Store.pieces(length))).block(length);
    }

    @Override
    public Grids grids(int size) {
        return new HaloGrids(size, rank(), row -> (double[]) swap(1 - rank(), row));
    }

    /** With keys that the writer owns, the data crosses the network once. */
    private int[] keysOf(int owner, int from, int count) {
        int[] keys = IntStream.range(from, from + MOST_KEYS_TRIED)
                .filter(key -> ownerOf(key) == owner)
                .limit(count)
                .toArray();
        expect("the number of keys that a rank owns", keys.length, count);
        return keys;
    }

    private Store store(int[] keys) {
        return new Store() {
            private long[] scratch = {};

            @Override
            public void put(int key, int length, Consumer<long[]> filler) {
                if (scratch.length != length) scratch = new long[length];
                filler.accept(scratch);
                GridMember.this.put(keys[key], scratch);
            }

            @Override
            public Supplier<long[]> fetch(int key) {
                return GridMember.this.fetch(keys[key]);
            }

            @Override
            public long[] get(int key) {
                return Objects.requireNonNull(GridMember.this.get(keys[key]));
            }
        };
    }

    static void awaitUntil(BooleanSupplier condition) throws InterruptedException {
        for (int polls = 0; !condition.getAsBoolean(); polls++) {
            expect(polls < MOST_POLLS, "the cluster has not formed");
            Thread.sleep(POLL_MS);
        }
    }

    static Object take(BlockingQueue<Object> queue) {
        try {
            return queue.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
