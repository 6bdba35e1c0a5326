package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Finds a short tour, with no proof. It improves a random tour by chains of up to five edge exchanges, and then
 * repeatedly disturbs and improves it, keeping the result unless it is longer.
 */
final class LocalSearch {
    private static final int KICKS_PER_CITY = 5;

    /** How many neighbours each exchange of a chain tries. */
    private static final int[] BREADTH = {10, 5, 2, 1, 1};

    private final Instance instance;
    private final int cities;
    private final int[][] nearest;
    private final int[] tour;
    private final int[] position;

    // The cities whose edges have changed since they were last tried.
    private final int[] pending;
    private final boolean[] isPending;
    private int pendingCount;

    LocalSearch(Instance instance) {
        this.instance = instance;
        cities = instance.cities();
        nearest = IntStream.range(0, cities).mapToObj(this::othersByWeight).toArray(int[][]::new);
        tour = new int[cities];
        position = new int[cities];
        pending = new int[cities];
        isPending = new boolean[cities];
    }

    private int[] othersByWeight(int city) {
        return IntStream.range(0, cities)
                .filter(other -> other != city)
                .boxed()
                .sorted(Comparator.comparingLong(other -> instance.weight(city, other)))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Shows the best tour so far after every round, in an array that it reuses. The tours depend only on the seed. */
    void run(long seed, Consumer<int[]> tours) {
        // Up to three cities have only one round trip, which the caller cannot improve on.
        if (cities < 4) return;
        SplittableRandom random = new SplittableRandom(seed);
        for (int city = 0; city < cities; city++) {
            int place = random.nextInt(city + 1);
            tour[city] = tour[place];
            tour[place] = city;
        }
        for (int place = 0; place < cities; place++) put(place, tour[place]);
        for (int city = 0; city < cities; city++) wake(city);
        int[] best = tour.clone();
        long bestLength = Long.MAX_VALUE;
        for (int kick = 0; kick < KICKS_PER_CITY * cities; kick++) {
            while (pendingCount > 0) improveNext();
            long length = instance.length(tour);
            if (length <= bestLength) {
                bestLength = length;
                System.arraycopy(tour, 0, best, 0, cities);
            }
            tours.accept(best);
            kick(best, random);
        }
    }

    /** Starts from a tour with a double bridge, A B C D to A D C B, which a chain of exchanges rarely undoes. */
    private void kick(int[] from, SplittableRandom random) {
        int[] cuts = new int[5];
        cuts[0] = random.nextInt(cities);
        for (int i = 1; i < 4; i++) cuts[i] = cuts[i - 1] + 1 + random.nextInt(Math.max(1, cities / 3 - 1));
        cuts[4] = cuts[0] + cities;
        int place = 0;
        for (int segment = 3; segment >= 0; segment--) {
            for (int i = cuts[segment]; i < cuts[segment + 1]; i++) put(place++, from[i % cities]);
            wake(from[cuts[segment] % cities]);
            wake(tour[place - 1]);
        }
    }

    private void improveNext() {
        int city = pending[--pendingCount];
        isPending[city] = false;
        for (int way = -1; way <= 1; way += 2) {
            int next = beside(city, way);
            if (exchange(city, next, instance.weight(city, next), 0)) {
                wake(city);
                return;
            }
        }
    }

    /**
     * Lin and Kernighan's step: with the edge from {@code anchor} to {@code loose} given up, joins {@code loose} to a
     * near city and cuts one of that city's edges. Leaves the tour as it was unless it finds a shorter one.
     */
    private boolean exchange(int anchor, int loose, long gain, int depth) {
        int tried = 0;
        for (int near : nearest[loose]) {
            long joined = gain - instance.weight(loose, near);
            if (joined <= 0 || tried == BREADTH[depth]) break;
            int cut = beside(near, beside(anchor, 1) == loose ? -1 : 1);
            if (near == anchor || cut == loose) continue;
            tried++;
            long open = joined + instance.weight(near, cut);
            boolean shorter = open > instance.weight(cut, anchor);
            if (!shorter && depth + 1 == BREADTH.length) continue;
            reverse(anchor, loose, cut);
            if (shorter || exchange(anchor, cut, open, depth + 1)) {
                wake(loose);
                wake(near);
                wake(cut);
                return true;
            }
            reverse(anchor, cut, loose);
        }
        return false;
    }

    /** Reverses the path that leads away from {@code anchor}, from its neighbour {@code first} to {@code last}. */
    private void reverse(int anchor, int first, int last) {
        boolean forward = beside(anchor, 1) == first;
        int low = position[forward ? first : last];
        int count = wrap(position[forward ? last : first] - low) + 1;
        if (2 * count > cities) {
            // Reversing the rest gives the same round trip.
            low += count;
            count = cities - count;
        }
        for (int i = 0; i < count / 2; i++) {
            int left = wrap(low + i);
            int right = wrap(low + count - 1 - i);
            int city = tour[left];
            put(left, tour[right]);
            put(right, city);
        }
    }

    private int beside(int city, int way) {
        return tour[wrap(position[city] + way)];
    }

    private int wrap(int place) {
        if (place < 0) return place + cities;
        return place < cities ? place : place - cities;
    }

    private void put(int place, int city) {
        tour[place] = city;
        position[city] = place;
    }

    private void wake(int city) {
        if (isPending[city]) return;
        isPending[city] = true;
        pending[pendingCount++] = city;
    }
}
