package io.pagewire.net.fabric.engine;

/** Round-robin arbiters, each of which picks one of the virtual channels that bid for it. The oldest may go first. */
final class Arbiters {
    private final Buffers buffers;
    private final boolean byAge;
    /** How far a bidder's number is shifted to give its place in the rotation. */
    private final int shift;

    private final int[] leaders;
    private final int[] turns;
    private final int[] contested;
    private int contests;

    Arbiters(int count, int shift, Buffers buffers, boolean byAge) {
        this.buffers = buffers;
        this.byAge = byAge;
        this.shift = shift;
        leaders = Wiring.none(count);
        turns = new int[count];
        contested = new int[count];
    }

    /** Orders places by how soon they come from the one whose turn it is, whatever their number. */
    static int distance(int place, int turn) {
        return (place - turn) & Integer.MAX_VALUE;
    }

    void bid(int arbiter, int vc) {
        int leader = leaders[arbiter];
        if (leader == Wiring.NONE) {
            contested[contests++] = arbiter;
        } else {
            int age = byAge ? buffers.compareAges(vc, leader) : 0;
            int turn = turns[arbiter];
            if (age != 0 ? age > 0 : distance(vc >> shift, turn) > distance(leader >> shift, turn)) return;
        }
        leaders[arbiter] = vc;
    }

    boolean hasBids() {
        return contests > 0;
    }

    /** An arbiter that has bids, and is then to be settled. */
    int nextContested() {
        return contested[--contests];
    }

    /** The place that an arbiter's rotation starts from. */
    int turn(int arbiter) {
        return turns[arbiter];
    }

    /** Returns the winner, which goes to the back of the rotation. */
    int settle(int arbiter) {
        int winner = leaders[arbiter];
        leaders[arbiter] = Wiring.NONE;
        turns[arbiter] = (winner >> shift) + 1;
        return winner;
    }
}
