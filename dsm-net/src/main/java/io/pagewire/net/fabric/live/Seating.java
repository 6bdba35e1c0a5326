package io.pagewire.net.fabric.live;

import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The nodes of one job that have registered. Seat 0 is rank 0's, so that the others can find it. */
final class Seating {
    private final @Nullable Seat[] seats;
    private final Map<InetSocketAddress, Seat> byAddress = new HashMap<>();
    private final int[] places;

    Seating(int nodes) {
        seats = new Seat[nodes];
        places = IntStream.range(0, nodes).toArray();
    }

    int size() {
        return seats.length;
    }

    Collection<Seat> all() {
        return byAddress.values();
    }

    @Nullable
    Seat at(InetSocketAddress address) {
        return byAddress.get(address);
    }

    @Nullable
    Seat numbered(int number) {
        return seats[number];
    }

    /** Returns the model's node that stands for this one. */
    int placeOf(Seat seat) {
        return places[seat.number];
    }

    /** Returns who keeps a node of this rank out: the holder of the rank, or the most silent in a full job. */
    @Nullable
    Seat obstacleTo(int rank) {
        if (rank == 0) return seats[0];
        Seat mostSilent = null;
        boolean isFull = true;
        for (int number = 1; number < seats.length; number++) {
            Seat seat = seats[number];
            if (seat == null) {
                isFull = false;
            } else if (rank != Applicant.NO_RANK && seat.rank == rank) {
                return seat;
            } else if (mostSilent == null || seat.silentTicks > mostSilent.silentTicks) {
                mostSilent = seat;
            }
        }
        return isFull ? mostSilent : null;
    }

    /** Seats a node that has no {@link #obstacleTo obstacle}. */
    Seat admit(InetSocketAddress address, long key, int rank) {
        int number = rank == 0
                ? 0
                : 1 + Arrays.asList(seats).subList(1, seats.length).indexOf(null);
        Seat seat = new Seat(number, address, key);
        seats[number] = seat;
        byAddress.put(address, seat);
        return seat;
    }

    /** Moves a node to the place of its rank, in exchange for whoever was there for want of one. */
    void rank(Seat seat, int rank) {
        if (rank == Applicant.NO_RANK || rank >= seats.length || seat.rank != Applicant.NO_RANK) return;
        seat.rank = rank;
        for (int number = 0; number < places.length; number++) {
            if (places[number] != rank) continue;
            places[number] = places[seat.number];
            places[seat.number] = rank;
            return;
        }
    }

    void remove(Seat seat) {
        seat.hasLeft = true;
        seats[seat.number] = null;
        byAddress.remove(seat.address);
    }
}
