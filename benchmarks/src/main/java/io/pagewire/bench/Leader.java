package io.pagewire.bench;

import io.pagewire.bench.workloads.Seat;
import io.pagewire.bench.workloads.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The JMH benchmark, which is rank 0 of whichever case it is given. One invocation is one batch. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls open.
public class Leader {
    private static final Duration SAMPLING_TIME = Duration.ofSeconds(1);

    @Param("barrier-2")
    public String name;

    @Param("false")
    public boolean quick;

    /** The file that is told whose code allocates, or empty for none. */
    @Param("")
    public String sitesFile;

    private Seat seat;
    private Followers followers;
    private Workload workload;
    private Gauge gauge;
    private Totals totals;

    /** An iteration's totals, which JMH returns beside the mean time of a batch. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Totals {
        public long batches;
        public long units;
        public long used;

        @Setup(Level.Iteration)
        public void clear() {
            batches = 0;
            units = 0;
            used = 0;
        }
    }

    @Setup(Level.Trial)
    public void open() throws Exception {
        Case chosen = new Suite().named(name);
        int port = Seat.freePort();
        seat = chosen.seat(0, port, quick);
        followers = new Followers(chosen, port, quick);
        Runtime.getRuntime().addShutdownHook(new Thread(this::abandon));
        gauge = switch (chosen.figure()) {
            case ALLOCATED_BYTES -> new AllocationGauge();
            case CORE_SHARE -> Gauge.processorTime();
            default -> Gauge.NONE;
        };
        workload = chosen.workload().open(seat);
    }

    @Setup(Level.Invocation)
    public void prepare() throws Exception {
        followers.order(Follower.RUN_BATCH);
        workload.prepare();
    }

    @Benchmark
    public void batch(Totals totals) throws Exception {
        gauge.start();
        workload.run();
        totals.used += gauge.stop();
        this.totals = totals; // JMH injects its counters into one method only.
    }

    @TearDown(Level.Invocation)
    public void verify() throws Exception {
        totals.units += workload.verify();
        totals.batches++;
    }

    @TearDown(Level.Trial)
    public void close() throws Exception {
        if (gauge instanceof AllocationGauge allocation && totals.used > 0 && !sitesFile.isEmpty()) {
            Files.write(
                    Path.of(sitesFile),
                    AllocationSites.find(allocation, this::unmeasuredBatch, quick ? Duration.ZERO : SAMPLING_TIME));
        }
        followers.order(Follower.FINISH);
        workload.close();
        seat.close();
        followers.awaitSuccess();
    }

    private long unmeasuredBatch() throws Exception {
        prepare();
        workload.run();
        return workload.verify();
    }

    /** JMH skips the tear-down after a failure, and this node would stay up for followers that await orders. */
    private void abandon() {
        seat.abort(new IllegalStateException("the benchmark has ended"));
        followers.kill();
    }
}
