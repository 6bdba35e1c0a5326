package io.pagewire.apps.kernels.treadmarks.tsp;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.SharedIntArray;
import io.pagewire.SharedLongArray;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * What the workers share, all under one lock: a bounded queue of subproblems, lowest bound first, and the shortest tour
 * so far. Zeroed arrays are a valid start, so no node has to set them up. Each worker has its own handle.
 */
final class SharedQueue {
    /** Enough for every worker to find something between two visits of the others, and few enough to scan. */
    private static final int SLOTS_PER_WORKER = 2;

    private static final int MAX_SLOTS = 256;

    // The words of the header, which end with one bound for each slot.
    private static final int SIZE = 0;
    private static final int IDLE_WORKERS = 1;
    private static final int HAS_TOUR = 2;
    private static final int TOUR_LENGTH = 3;
    private static final int EXPANDED = 4;
    private static final int CLOSED_TOKENS = 5;
    private static final int BOUNDS = 6;

    private final int cities;
    private final int workers;
    private final int capacity;
    private final int slotLength;
    private final Lock lock;
    private final Condition workOrEnd;
    private final SharedLongArray header;
    private final SharedLongArray slots;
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
        this.workers = workers;
        capacity = Math.min(SLOTS_PER_WORKER * workers, MAX_SLOTS);
        slotLength = Subproblem.encodedLength(cities);
        lock = dsm.lock("tsp", consistency);
        workOrEnd = lock.newCondition();
        header = dsm.longArray("tsp.header", BOUNDS + (long) capacity);
        slots = dsm.longArray("tsp.slots", (long) capacity * slotLength);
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
            while (stack.size() > 1 && header.get(SIZE) < capacity) {
                Subproblem problem = stack.removeFirst();
                if (incumbent.prunes(problem)) {
                    close(problem);
                } else {
                    store(add(SIZE, 1) - 1, problem.encode());
                    workOrEnd.signal();
                }
            }
            hadRoom = header.get(SIZE) < capacity;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Waits for a subproblem, on behalf of a worker that has none. Returns null when the queue is empty and every
     * worker is here, since only a worker with a subproblem can make another.
     */
    @Nullable
    Subproblem take(Incumbent incumbent) {
        lock.lock();
        try {
            exchangeNews(incumbent);
            if (add(IDLE_WORKERS, 1) == workers && header.get(SIZE) == 0) workOrEnd.signalAll();
            while (header.get(SIZE) == 0) {
                if (header.get(IDLE_WORKERS) == workers) return null;
                workOrEnd.await();
            }
            add(IDLE_WORKERS, -1);
            exchangeNews(incumbent);
            hadRoom = true;
            return removeLowest();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for a subproblem");
        } finally {
            lock.unlock();
        }
    }

    /** Reads the result without the lock, so a barrier must lie between the search and this call. */
    Totals totals() {
        List<Integer> order = Arrays.stream(readTour()).boxed().toList();
        return new Totals(order, header.get(TOUR_LENGTH), header.get(EXPANDED), header.get(CLOSED_TOKENS));
    }

    private void exchangeNews(Incumbent incumbent) {
        if (header.get(HAS_TOUR) == 0 || incumbent.length() < header.get(TOUR_LENGTH)) {
            header.set(HAS_TOUR, 1);
            header.set(TOUR_LENGTH, incumbent.length());
            tour.set(0, incumbent.tour(), 0, cities);
        } else if (header.get(TOUR_LENGTH) < incumbent.length()) {
            incumbent.offer(readTour());
        }
        expandedSeen = add(EXPANDED, expandedHere);
        add(CLOSED_TOKENS, closedTokensHere);
        expandedHere = 0;
        closedTokensHere = 0;
    }

    private Subproblem removeLowest() {
        long last = add(SIZE, -1);
        long lowest = last;
        for (long slot = 0; slot < last; slot++) {
            if (header.get(BOUNDS + slot) < header.get(BOUNDS + lowest)) lowest = slot;
        }
        Subproblem problem = new Subproblem(cities, load(lowest));
        if (lowest != last) store(lowest, load(last));
        return problem;
    }

    private long[] load(long slot) {
        long[] words = new long[slotLength];
        slots.get(slot * slotLength, words, 0, slotLength);
        return words;
    }

    /** The bound is repeated in the header, so that choosing a slot fetches no other slot's pages. */
    private void store(long slot, long[] words) {
        slots.set(slot * slotLength, words, 0, slotLength);
        header.set(BOUNDS + slot, words[0]);
    }

    private int[] readTour() {
        int[] order = new int[cities];
        tour.get(0, order, 0, cities);
        return order;
    }

    /** Returns the new value. Adding zero leaves the page clean. */
    private long add(int word, long amount) {
        long value = header.get(word) + amount;
        if (amount != 0) header.set(word, value);
        return value;
    }
}
