package io.pagewire.bench.ranks;

import io.pagewire.bench.figures.Spread;
import io.pagewire.bench.members.Member;
import io.pagewire.bench.workloads.Scale;
import io.pagewire.bench.workloads.Workload;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;

/** Takes one member through its workloads. Rank 0 keeps the time, and tells the others how many batches to run. */
public final class Driver {
    private static final int REPETITIONS = 7;

    /** Long batches get at least this many, though they overrun the time. */
    private static final int FEWEST_REPETITIONS = 3;

    private final Member member;
    private final Orders orders;

    private Driver(Member member, Orders orders) {
        this.member = member;
        this.orders = orders;
    }

    /** Joins the member and does as ordered. A failure ends the process, whatever threads its system has started. */
    public static void run(Callable<Member> joining, Orders orders) {
        try {
            new Driver(joining.call(), orders).runAll();
        } catch (Exception | Error e) {
            System.err.println("rank " + orders.rank() + " failed:");
            Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
            Runtime.getRuntime().halt(1);
        }
    }

    /** All warm up before any is measured, so that the first meets no colder a JVM than the last. */
    private void runAll() throws Exception {
        member.barrier();
        if (member.rank() == 0) System.out.println(Reports.STARTED);
        Map<String, Workload> workloads = new LinkedHashMap<>();
        for (String task : orders.tasks()) workloads.put(task, Task.named(task).open(member, orders.scale()));
        if (orders.scale() == Scale.FULL) {
            for (Workload workload : workloads.values()) repeat(workload, orders.warmUpSeconds(), 1);
        }
        for (Map.Entry<String, Workload> each : workloads.entrySet()) measure(each.getKey(), each.getValue());
        member.barrier();
        if (member.rank() == 0) System.out.println(Reports.FINISHED);
    }

    private void measure(String name, Workload workload) throws Exception {
        workload.takeFigures();
        double[] costs = repeat(workload, orders.seconds(), orders.scale() == Scale.FULL ? FEWEST_REPETITIONS : 1);
        Map<String, Double> figures = workload.takeFigures();
        if (member.rank() != 0) return;
        Reports.cost(name, Spread.of(costs).median());
        figures.forEach(Reports::cost);
    }

    /** Returns the nanoseconds for a unit of work in each repetition. */
    private double[] repeat(Workload workload, double seconds, int fewest) throws Exception {
        DoubleStream.Builder costs = DoubleStream.builder();
        long startNs = System.nanoTime();
        for (int done = 0; agree(done < fewest || System.nanoTime() - startNs < seconds * 1e9 ? 1 : 0) > 0; done++) {
            costs.add(repetition(workload, seconds * 1e9 / REPETITIONS));
        }
        return costs.build().toArray();
    }

    /** Runs batches for about so long, in groups that grow, so that agreeing to go on is rare. */
    private double repetition(Workload workload, double durationNs) throws Exception {
        long startNs = System.nanoTime();
        long measuredNs = 0;
        long units = 0;
        long done = 0;
        for (long group = 1; group > 0; ) {
            for (long batch = 0; batch < group; batch++) {
                workload.prepare();
                long beforeNs = System.nanoTime();
                workload.run();
                measuredNs += System.nanoTime() - beforeNs;
                units += workload.verify();
            }
            done += group;
            long stillFit = Math.round(done * (durationNs / (System.nanoTime() - startNs) - 1));
            group = agree(Math.min(stillFit, 4 * done));
        }
        return (double) measuredNs / units;
    }

    private long agree(long rankZerosValue) {
        return member.sum(member.rank() == 0 ? rankZerosValue : 0);
    }
}
