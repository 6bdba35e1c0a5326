package io.pagewire.net.fabric.live;

import io.pagewire.net.Scheduler;
import io.pagewire.net.fabric.Fabric;
import io.pagewire.net.fabric.Profile;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.agrona.collections.Int2ObjectHashMap;

/** One job's datagrams on their way through the model, which it keeps in step with the real clock. */
final class Transit {
    static final int MAX_HELD_BYTES = 64 << 20;

    /** About what the records of one receiver's copy take, here and in the model. */
    static final int COPY_BYTES = 256;

    private static final long MAX_LOOKAHEAD_NS = 200_000;

    /** A model that has fallen behind must still let the socket be read. */
    private static final int MAX_STEPS = 256;

    /** Takes a datagram whose time has come. */
    interface Exit {
        void forward(Parcel parcel, Seat to, long arrivalNs, long nowNs);
    }

    /** A datagram, for one receiver or several. */
    static final class Parcel {
        final Frame.Kind kind;
        final int fromSeat;
        final byte[] payload;

        /** When it entered the model, on the real clock, and how much later than it should have. */
        final long enteredNs;

        final long behindNs;

        /** By their places in the model. */
        private final Int2ObjectHashMap<Seat> receivers = new Int2ObjectHashMap<>();

        private int copiesHeld;

        private Parcel(Frame frame, Seat from, long behindNs, int copies) {
            kind = frame.kind();
            fromSeat = from.number;
            payload = frame.payload();
            enteredNs = frame.timeNs() + behindNs;
            this.behindNs = behindNs;
            copiesHeld = copies;
        }
    }

    private static final class Copy {
        final Parcel parcel;
        final Seat to;
        long arrivalNs;

        Copy(Parcel parcel, Seat to) {
            this.parcel = parcel;
            this.to = to;
        }
    }

    private final Fabric<Parcel> model;
    private final Seating seating;
    private final Terms terms;
    private final Impairments impairments;
    private final RouterCounts counts;
    private final Exit exit;
    private final SplittableRandom random;
    private final long epochNs;

    /**
     * A node sends a frame as its send overhead begins, so the model can run ahead by a part of that and miss nothing.
     * What arrives is passed on as much earlier, which hides the way to the node; that waits for the exact time.
     */
    private final long lookaheadNs;

    private final PriorityQueue<Copy> lagging;
    private long modelNs;
    private long heldBytes;
    private long nowNs;

    Transit(
            Profile profile,
            int nodes,
            Seating seating,
            Terms terms,
            Impairments impairments,
            RouterCounts counts,
            Exit exit,
            long nowNs) {
        model = new Fabric<>(profile, nodes, impairments.seed(), (ns, from, to, parcel) -> onArrival(ns, to, parcel));
        this.seating = seating;
        this.terms = terms;
        this.impairments = impairments;
        this.counts = counts;
        this.exit = exit;
        random = new SplittableRandom(impairments.seed());
        epochNs = nowNs;
        lookaheadNs = Math.min(MAX_LOOKAHEAD_NS, terms.send().fixedNs() / 2);
        lagging = new PriorityQueue<>(Comparator.comparingLong(copy -> copy.arrivalNs - epochNs));
    }

    /** Takes a datagram for at least one other node, unless there is no room for it. */
    boolean offer(Frame frame, Seat from, List<Seat> receivers) {
        long bytes = frame.payloadBytes() + (long) COPY_BYTES * receivers.size();
        if (heldBytes + bytes > MAX_HELD_BYTES) return false;
        heldBytes += bytes;
        long wantedNs = Math.floorDiv(frame.timeNs() - epochNs, terms.slowdown());
        long startNs = Math.max(wantedNs, modelNs);
        Parcel parcel = new Parcel(frame, from, (startNs - wantedNs) * terms.slowdown(), receivers.size());
        int source = seating.placeOf(from);
        int[] places = new int[receivers.size()];
        for (int i = 0; i < places.length; i++) {
            places[i] = seating.placeOf(receivers.get(i));
            parcel.receivers.put(places[i], receivers.get(i));
        }
        if (parcel.kind == Frame.Kind.MULTICAST) {
            model.multicast(startNs, source, places, parcel.payload.length, parcel);
        } else {
            model.send(startNs, source, places[0], parcel.payload.length, false, parcel);
        }
        return true;
    }

    /** Passes on what is due, and returns the time until more may be. */
    long poll(long atNs) {
        nowNs = atNs;
        // Only as far as the last event, so that a frame that was slow to come can still enter at its own time.
        for (int step = 0; step < MAX_STEPS && modelDelayNs() <= 0; step++) {
            modelNs = Math.max(modelNs, model.nextEventNs());
            model.advanceTo(modelNs);
        }
        while (laggingDelayNs() <= 0) release(lagging.remove());
        return Math.max(0, Math.min(modelDelayNs(), laggingDelayNs()));
    }

    private long modelDelayNs() {
        long eventNs = model.nextEventNs();
        return eventNs == Long.MAX_VALUE ? Scheduler.FOREVER : realNs(eventNs) - lookaheadNs - nowNs;
    }

    private long laggingDelayNs() {
        return lagging.isEmpty() ? Scheduler.FOREVER : lagging.element().arrivalNs - lookaheadNs - nowNs;
    }

    private long realNs(long modelledNs) {
        return epochNs + modelledNs * terms.slowdown();
    }

    private void onArrival(long arrivalNs, int to, Parcel parcel) {
        Copy copy = new Copy(parcel, parcel.receivers.get(to));
        copy.arrivalNs = realNs(arrivalNs);
        if (happens(impairments.reordering())) lag(copy);
        else release(copy);
    }

    /** By one to three times what a datagram takes from host to host, so that even an answer to it can come first. */
    private void lag(Copy copy) {
        counts.reordered++;
        int bytes = copy.parcel.payload.length;
        long crossingNs = terms.send().ns(bytes)
                + (copy.arrivalNs - copy.parcel.enteredNs)
                + terms.receive().ns(bytes);
        copy.arrivalNs += Math.round(crossingNs * random.nextDouble(1, 3));
        lagging.add(copy);
    }

    private void release(Copy copy) {
        Parcel parcel = copy.parcel;
        heldBytes -= COPY_BYTES + (--parcel.copiesHeld == 0 ? parcel.payload.length : 0);
        if (copy.to.hasLeft) {
            counts.undeliverable++;
        } else if (happens(impairments.loss())) {
            counts.lost++;
        } else {
            exit.forward(parcel, copy.to, copy.arrivalNs, nowNs);
            if (!happens(impairments.duplication())) return;
            counts.duplicated++;
            exit.forward(parcel, copy.to, copy.arrivalNs, nowNs);
        }
    }

    private boolean happens(double chance) {
        return chance > 0 && random.nextDouble() < chance;
    }
}
