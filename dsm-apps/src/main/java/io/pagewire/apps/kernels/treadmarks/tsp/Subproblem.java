package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Arrays;

/**
 * The tours that use every required edge and no excluded one. Each decision is followed to its consequences at once.
 * One thread owns a subproblem at a time.
 */
final class Subproblem {
    static final int NONE = -1;

    private final int cities;
    private final int wordsPerCity;

    /** A bit for each edge that is not excluded, at both of its ends. */
    private final long[] allowed;

    /** Two places for each city, for the other ends of its required edges. */
    private final int[] partners;

    /** Where the ascent starts. Any values give a valid bound; the parent's give a good one. */
    private final long[] penalties;

    private long bound = Long.MIN_VALUE;
    private long token;
    private boolean empty;

    /** Makes the whole problem, which carries the whole token. */
    Subproblem(int cities, long token) {
        this.cities = cities;
        this.token = token;
        wordsPerCity = wordsPerCity(cities);
        allowed = new long[cities * wordsPerCity];
        partners = new int[2 * cities];
        penalties = new long[cities];
        Arrays.fill(partners, NONE);
        for (int a = 0; a < cities; a++) {
            for (int b = 0; b < cities; b++) {
                if (a != b) flip(a, b);
            }
        }
    }

    /** Makes the subproblem that {@link #encode} wrote. */
    Subproblem(int cities, long[] words) {
        this.cities = cities;
        wordsPerCity = wordsPerCity(cities);
        bound = words[0];
        token = words[1];
        penalties = Arrays.copyOfRange(words, 2, 2 + cities);
        partners = new int[2 * cities];
        Arrays.setAll(partners, i -> (int) words[2 + cities + i]);
        allowed = Arrays.copyOfRange(words, 2 + 3 * cities, encodedLength(cities));
    }

    static int encodedLength(int cities) {
        return 2 + cities * (3 + wordsPerCity(cities));
    }

    private static int wordsPerCity(int cities) {
        return (cities + Long.SIZE - 1) / Long.SIZE;
    }

    /** Returns this subproblem as words, of which the first is its bound. */
    long[] encode() {
        long[] words = new long[encodedLength(cities)];
        words[0] = empty ? Long.MAX_VALUE : bound;
        words[1] = token;
        System.arraycopy(penalties, 0, words, 2, cities);
        for (int i = 0; i < partners.length; i++) words[2 + cities + i] = partners[i];
        System.arraycopy(allowed, 0, words, 2 + 3 * cities, allowed.length);
        return words;
    }

    Subproblem copy() {
        return new Subproblem(cities, encode());
    }

    /** Returns a copy that takes this much of the token with it. */
    Subproblem split(long share) {
        Subproblem other = copy();
        other.token = share;
        token -= share;
        return other;
    }

    /** The tokens of all closed subproblems add up to the root's, unless one was lost or closed twice. */
    long token() {
        return token;
    }

    /** Returns a length that no tour here is below, which is the largest {@code long} if there are none. */
    long bound() {
        return empty ? Long.MAX_VALUE : bound;
    }

    /** Tells whether this is the whole problem, before its first climb. Every other inherits a bound. */
    boolean isRoot() {
        return bound == Long.MIN_VALUE;
    }

    void raiseBound(long value) {
        bound = Math.max(bound, value);
    }

    long[] penalties() {
        return penalties;
    }

    boolean isAllowed(int a, int b) {
        return (allowed[a * wordsPerCity + b / Long.SIZE] & 1L << b) != 0;
    }

    boolean isRequired(int a, int b) {
        return partners[2 * a] == b || partners[2 * a + 1] == b;
    }

    /** Returns the lowest city from {@code from} on that this city may be joined to, or {@link #NONE}. */
    int nextAllowed(int city, int from) {
        long mask = -1L << from;
        for (int word = from / Long.SIZE; word < wordsPerCity; word++) {
            long bits = allowed[city * wordsPerCity + word] & mask;
            if (bits != 0) return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            mask = -1L;
        }
        return NONE;
    }

    void exclude(int a, int b) {
        if (isRequired(a, b)) empty = true;
        if (empty || !isAllowed(a, b)) return;
        flip(a, b);
        flip(b, a);
        requireLastTwo(a);
        requireLastTwo(b);
    }

    void require(int a, int b) {
        if (empty || isRequired(a, b)) return;
        if (!isAllowed(a, b) || isFull(a) || isFull(b)) {
            empty = true;
            return;
        }
        partners[2 * a + (partners[2 * a] == NONE ? 0 : 1)] = b;
        partners[2 * b + (partners[2 * b] == NONE ? 0 : 1)] = a;
        preventShortCycle(a, b);
        excludeRestIfFull(a);
        excludeRestIfFull(b);
    }

    private void flip(int a, int b) {
        allowed[a * wordsPerCity + b / Long.SIZE] ^= 1L << b;
    }

    private boolean isFull(int city) {
        return partners[2 * city + 1] != NONE;
    }

    private void requireLastTwo(int city) {
        int count = 0;
        for (int word = 0; word < wordsPerCity; word++) count += Long.bitCount(allowed[city * wordsPerCity + word]);
        if (count < 2) empty = true;
        if (count != 2) return;
        int first = nextAllowed(city, 0);
        int second = nextAllowed(city, first + 1);
        require(city, first);
        require(city, second);
    }

    private void excludeRestIfFull(int city) {
        if (!isFull(city)) return;
        for (int other = nextAllowed(city, 0); other != NONE; other = nextAllowed(city, other + 1)) {
            if (!isRequired(city, other)) exclude(city, other);
        }
    }

    /** Follows the required path through a new edge to both ends, which must not meet before it holds every city. */
    private void preventShortCycle(int a, int b) {
        int[] ends = {a, b};
        int length = 2;
        for (int side = 0; side < 2; side++) {
            int start = side == 0 ? b : a;
            int previous = start;
            while (isFull(ends[side])) {
                int city = ends[side];
                ends[side] = partners[2 * city] == previous ? partners[2 * city + 1] : partners[2 * city];
                previous = city;
                if (ends[side] == start) {
                    empty |= length < cities;
                    return;
                }
                length++;
            }
        }
        if (length > 2 && length < cities) exclude(ends[0], ends[1]);
    }
}
