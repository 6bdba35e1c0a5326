package io.pagewire.bench.rivals;

import io.pagewire.bench.members.Grids;
import io.pagewire.bench.members.HaloGrids;
import io.pagewire.bench.members.Member;
import io.pagewire.bench.members.Store;
import io.pagewire.bench.ranks.Driver;
import io.pagewire.bench.ranks.Orders;
import java.util.concurrent.Semaphore;
import org.pcj.AsyncTask;
import org.pcj.ExecutionBuilder;
import org.pcj.PCJ;
import org.pcj.RegisterStorage;
import org.pcj.StartPoint;
import org.pcj.Storage;

/** A PCJ node with one thread. PCJ has no lock, so rank 0 keeps a fair semaphore, and the data rides on its calls. */
@RegisterStorage(PcjRank.Shared.class)
@SuppressWarnings("UnusedVariable") // PCJ reads the shared fields.
public final class PcjRank implements StartPoint, Member {
    private static final int FIRST_PORT = 8091;
    private static final String ORDERS = "orders";
    private static final Semaphore LOCK = new Semaphore(1, true);

    /** Rank 0's, under {@link #LOCK}. */
    private static long[] guarded = {};

    /** The fields that other nodes can reach. */
    @Storage(PcjRank.class)
    enum Shared {
        summand,
        evenHalo,
        oddHalo,
        pages,
        pieces
    }

    private long summand;
    private double[] evenHalo = {};
    private double[] oddHalo = {};
    private long[][] pages = new long[Store.RING_PAGES][0];
    private long[][] pieces = {};
    private long swaps;

    public static void main(String[] args) {
        Orders orders = Orders.parse(args);
        ExecutionBuilder builder = PCJ.executionBuilder(PcjRank.class)
                .addProperty(ORDERS, String.join(" ", args))
                .addProperty("pcj.port", "" + (FIRST_PORT + orders.rank()))
                // A node that is ready before rank 0 would otherwise sleep for five seconds.
                .addProperty("pcj.init.retry.delay", "0")
                .addProperty("pcj.init.retry.count", "60")
                // A call that waits for the lock must not keep out the one that releases it.
                .addProperty("pcj.async.workers.count", "" + 2 * orders.size())
                .addProperty("pcj.buffer.chunksize", "65536");
        for (int rank = 0; rank < orders.size(); rank++) {
            builder.addNode(orders.hosts().get(rank) + ":" + (FIRST_PORT + rank));
        }
        builder.start();
    }

    @Override
    public void main() {
        Driver.run(() -> this, Orders.parse(PCJ.getProperty(ORDERS).split(" ")));
    }

    @Override
    public int rank() {
        return PCJ.myId();
    }

    @Override
    public int size() {
        return PCJ.threadCount();
    }

    @Override
    public void barrier() {
        PCJ.barrier();
    }

    @Override
    public long sum(long value) {
        PCJ.putLocal(value, Shared.summand);
        barrier();
        long total = PCJ.<Long>reduce(Long::sum, Shared.summand);
        barrier();
        return total;
    }

    @Override
    public Guarded guarded(int length) {
        guarded = new long[length];
        return new Guarded() {
            @Override
            public void lock(long[] into) {
                long[] values = rank() == 0 ? acquire() : PCJ.at(0, (AsyncTask<long[]>) PcjRank::acquire);
                System.arraycopy(values, 0, into, 0, length);
            }

            @Override
            public void unlock(long[] values) {
                if (rank() == 0) release(values.clone());
                else PCJ.at(0, () -> release(values));
            }
        };
    }

    private static long[] acquire() {
        LOCK.acquireUninterruptibly();
        return guarded;
    }

    private static void release(long[] values) {
        guarded = values;
        LOCK.release();
    }

    @Override
    public Pages pages(int longsPerPage) {
        return store(pages, Shared.pages).pages(longsPerPage);
    }

    @Override
    public Block block(int length) {
        pieces = new long[Store.pieces(length)][0];
        return store(pieces, Shared.pieces).block(length);
    }

    private static Store store(long[][] values, Shared field) {
        return Store.inPlace(values, key -> PCJ.<long[]>asyncGet(WRITER, field, key)::get);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The other side's next row shows that this one arrived.
    public Grids grids(int size) {
        return new HaloGrids(size, rank(), row -> {
            Shared halo = swaps++ % 2 == 0 ? Shared.evenHalo : Shared.oddHalo;
            PCJ.asyncPut(row.clone(), 1 - rank(), halo);
            PCJ.waitFor(halo);
            return PCJ.getLocal(halo);
        });
    }
}
