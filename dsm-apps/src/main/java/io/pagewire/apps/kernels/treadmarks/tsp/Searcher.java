package io.pagewire.apps.kernels.treadmarks.tsp;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.Range;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.ProgressSink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's part of the search. It works depth-first on a stack of its own, and keeps the shared queue full. */
final class Searcher {
    /** Any value but zero, which is what a search that closed nothing would add up to. */
    static final long ROOT_TOKEN = 1;

    /** Some tens of milliseconds of work, against which a visit to the lock costs little. */
    private static final int EXPANSIONS_PER_VISIT = 16;

    private final Instance instance;
    private final Worker worker;
    private final SharedQueue queue;
    private final Incumbent incumbent;
    private final Runnable heartbeat;
    private final Deque<Subproblem> stack = new ArrayDeque<>();

    Searcher(Instance instance, Dsm dsm, Consistency consistency, Worker worker, ProgressSink progress) {
        this.instance = instance;
        this.worker = worker;
        queue = new SharedQueue(dsm, consistency, instance.cities(), worker.count());
        incumbent = new Incumbent(instance);
        Supplier<String> status = this::status;
        heartbeat = () -> progress.progress(status);
    }

    /** Shares out this many local searches, so that the first bound does not depend on the cluster's size. */
    void findStartingTour(int searches) {
        Range seeds = worker.share(0, searches);
        findTours(instance, seeds, incumbent, heartbeat);
        if (seeds.length() > 0) queue.visit(incumbent, stack);
        worker.barrier();
    }

    /** Runs a local search from each seed. */
    static void findTours(Instance instance, Range seeds, Incumbent incumbent, Runnable heartbeat) {
        for (long seed = seeds.from(); seed < seeds.to(); seed++) {
            new LocalSearch(instance).run(seed, tour -> {
                incumbent.offer(tour);
                heartbeat.run();
            });
        }
    }

    /** Returns when no worker has a subproblem left. */
    void search() {
        Brancher brancher = new Brancher(instance, incumbent, worker.index(), heartbeat);
        if (worker.index() == 0) {
            stack.add(new Subproblem(instance.cities(), ROOT_TOKEN));
            queue.visit(incumbent, stack);
        }
        for (Subproblem problem = next(); problem != null; problem = next()) {
            long lengthBefore = incumbent.length();
            List<Subproblem> halves = brancher.expand(problem);
            queue.countExpanded();
            if (halves.isEmpty()) queue.close(problem);
            for (Subproblem half : halves) {
                if (incumbent.prunes(half)) queue.close(half);
                else stack.addLast(half);
            }
            if (incumbent.length() < lengthBefore
                    || (queue.hadRoom() && stack.size() > 1)
                    || queue.expandedSinceVisit() >= EXPANSIONS_PER_VISIT) {
                queue.visit(incumbent, stack);
            }
        }
    }

    private @Nullable Subproblem next() {
        return stack.isEmpty() ? queue.take(incumbent) : stack.removeLast();
    }

    private String status() {
        return incumbent.status() + ", with " + queue.expanded() + " subproblems done";
    }
}
