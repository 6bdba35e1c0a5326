package io.pagewire.bench.members;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One of some plain Java threads that share a heap: what no system with a network can beat by much. */
public final class ThreadMember implements Member {
    private final int rank;
    private final long[] summands;
    private final Runnable barrier;
    private final Map<String, Object> shared;

    private ThreadMember(int rank, long[] summands, Runnable barrier, Map<String, Object> shared) {
        this.rank = rank;
        this.summands = summands;
        this.barrier = barrier;
        this.shared = shared;
    }

    /** Returns a member for each thread. They spin at barriers if each can have a core. */
    public static List<Member> team(int size) {
        long[] summands = new long[size];
        Map<String, Object> shared = new ConcurrentHashMap<>();
        Phaser phaser = new Phaser(size);
        Supplier<Runnable> party = size <= Runtime.getRuntime().availableProcessors()
                ? new SpinBarrier(size)::party
                : () -> phaser::arriveAndAwaitAdvance;
        return IntStream.range(0, size)
                .<Member>mapToObj(rank -> new ThreadMember(rank, summands, party.get(), shared))
                .toList();
    }

    @Override
    public int rank() {
        return rank;
    }

    @Override
    public int size() {
        return summands.length;
    }

    @Override
    public void barrier() {
        barrier.run();
    }

    @Override
    public long sum(long value) {
        summands[rank] = value;
        barrier();
        long sum = Arrays.stream(summands).sum();
        barrier();
        return sum;
    }

    @Override
    public Guarded guarded(int length) {
        Lock lock = (Lock) shared.computeIfAbsent("lock", name -> new ReentrantLock(true));
        long[] array = longs("guarded", length);
        return new Guarded() {
            @Override
            public void lock(long[] into) {
                lock.lock();
                System.arraycopy(array, 0, into, 0, length);
            }

            @Override
            public void unlock(long[] values) {
                System.arraycopy(values, 0, array, 0, length);
                lock.unlock();
            }
        };
    }

    @Override
    public Pages pages(int longsPerPage) {
        return store("pages", Store.RING_PAGES).pages(longsPerPage);
    }

    @Override
    public Block block(int length) {
        return store("block", Store.pieces(length)).block(length);
    }

    @Override
    public Grids grids(int size) {
        return (Grids) shared.computeIfAbsent("grids " + size, name -> new ArrayGrids(size));
    }

    private long[] longs(String name, int length) {
        return (long[]) shared.computeIfAbsent(name, unused -> new long[length]);
    }

    private Store store(String name, int keys) {
        long[][] values = (long[][]) shared.computeIfAbsent(name, unused -> new long[keys][0]);
        return Store.inPlace(values, key -> () -> values[key]);
    }
}
