package io.pagewire.apps.kernels.treadmarks.tsp;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.SharedIntArray;
import io.pagewire.SharedLongArray;
import io.pagewire.apps.kernels.treadmarks.TaskQueue;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * What the workers share, all under one lock: a bounded queue of subproblems, lowest bound first, and the shortest tour
 * so far. Zeroed arrays are a valid start, so no node has to set them up. Each worker has its own handle.
 */
final class SharedQueue {
    // The words of the news.
    private static final int HAS_TOUR = 0;
    static final int TOUR_LENGTH = 1;
    private static final int EXPANDED = 2;
    static final int CLOSED_TOKENS = 3;
    private static final int NEWS_LENGTH = 4;

    private final int cities;
    private final Lock lock;
    private final TaskQueue tasks;
    private final SharedLongArray news;
    private final SharedIntArray tour;

    // What this worker has done since its last visit, and what it saw then.
    private long expandedHere;
    private long closedTokensHere;
    private long expandedSeen;
    private boolean hadRoom = true;

    /** The end of a search. {@code closedTokens} is the sum of the closed subproblems' tokens. */
    record Totals(List<Integer> tour, long length, long expanded, long closedTokens) {}

    SharedQueue(Dsm dsm, Consistency consistency, int cities, int workers) {
        this.cities = cities;
        lock = dsm.lock("tsp.queue", consistency);
        tasks = new TaskQueue(dsm, "tsp.queue", lock, workers, Subproblem.encodedLength(cities));
        news = dsm.longArray("tsp.news", NEWS_LENGTH);
        tour = dsm.intArray("tsp.tour", cities);
    }

    /** Notes work on a subproblem, to be shared at the next visit. */
    void countExpanded() {
        expandedHere++;
    }

    /** Notes that a subproblem holds no shorter tour, to be shared at the next visit. */
    void close(Subproblem problem) {
        closedTokensHere += problem.token();
    }

    long expandedSinceVisit() {
        return expandedHere;
    }

    /** Returns how many subproblems all workers have expanded, as far as this one knows. */
    long expanded() {
        return expandedSeen + expandedHere;
    }

    /** Tells whether the queue had room at the last visit. */
    boolean hadRoom() {
        return hadRoom;
    }

    /**
     * Exchanges tours, and fills the queue from the front of the stack, where the largest subproblems are. The worker
     * keeps the last one, and whatever does not fit.
     */
    void visit(Incumbent incumbent, Deque<Subproblem> stack) {
        lock.lock();
        try {
            exchangeNews(incumbent);
            while (stack.size() > 1 && tasks.hasRoom()) {
                Subproblem problem = stack.removeFirst();
                if (incumbent.prunes(problem)) close(problem);
                else tasks.offer(problem.encode());
            }
            hadRoom = tasks.hasRoom();
        } finally {
            lock.unlock();
        }
    }

    /** Waits for a subproblem, on behalf of a worker that has none. Returns null when the search is over. */
    @Nullable
    Subproblem take(Incumbent incumbent) {
        lock.lock();
        try {
            exchangeNews(incumbent);
            long[] task = tasks.take();
            if (task == null) return null;
            exchangeNews(incumbent);
            hadRoom = true;
            return new Subproblem(cities, task);
        } finally {
            lock.unlock();
        }
    }

    /** Reads the result without the lock, so a barrier must lie between the search and this call. */
    Totals totals() {
        List<Integer> order = Arrays.stream(readTour()).boxed().toList();
        return new Totals(order, news.get(TOUR_LENGTH), news.get(EXPANDED), news.get(CLOSED_TOKENS));
    }

    private void exchangeNews(Incumbent incumbent) {
        if (news.get(HAS_TOUR) == 0 || incumbent.length() < news.get(TOUR_LENGTH)) {
            news.set(HAS_TOUR, 1);
            news.set(TOUR_LENGTH, incumbent.length());
            tour.set(0, incumbent.tour(), 0, cities);
        } else if (news.get(TOUR_LENGTH) < incumbent.length()) {
            incumbent.offer(readTour());
        }
        expandedSeen = add(EXPANDED, expandedHere);
        add(CLOSED_TOKENS, closedTokensHere);
        expandedHere = 0;
        closedTokensHere = 0;
    }

    private int[] readTour() {
        int[] order = new int[cities];
        tour.get(0, order, 0, cities);
        return order;
    }

    /** Returns the new value. Adding zero leaves the page clean. */
    private long add(int word, long amount) {
        long value = news.get(word) + amount;
        if (amount != 0) news.set(word, value);
        return value;
    }
}
