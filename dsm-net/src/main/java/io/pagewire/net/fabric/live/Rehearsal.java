package io.pagewire.net.fabric.live;

import io.pagewire.net.fabric.Fabric;
import io.pagewire.net.fabric.Profile;

/** Asks an otherwise idle model how long things take. All times are modelled ones. */
final class Rehearsal {
    /** About a request, with the transport's header. */
    static final int SMALL_BYTES = 96;

    private static final int STREAM_DATAGRAMS = 4;

    private final Profile profile;
    private final int nodes;
    private final Fabric<Boolean> fabric;
    private long nowNs;
    private int underWay;

    Rehearsal(Profile profile, int nodes) {
        this.profile = profile;
        this.nodes = Math.max(2, nodes);
        fabric = new Fabric<>(profile, this.nodes, 0, (arrivalNs, from, to, payload) -> {
            nowNs = arrivalNs;
            underWay--;
        });
    }

    /** Returns the time of a datagram from node 0 to node 1 and of one back, with both hosts waiting. */
    long roundTripNs(int bytes) {
        long overheadsNs = profile.sendOverheadNs(bytes) + profile.receiveOverheadNs(bytes);
        return 2 * overheadsNs + burstNs(0, 1, 1, bytes) + burstNs(1, 0, 1, bytes);
    }

    /** Returns the time between the datagrams of a stream, which the network or a host sets. */
    long streamingNs(int bytes) {
        long networkNs = (burstNs(0, 1, 1 + STREAM_DATAGRAMS, bytes) - burstNs(0, 1, 1, bytes)) / STREAM_DATAGRAMS;
        return Math.max(
                Math.max(1, networkNs), Math.max(profile.sendOverheadNs(bytes), profile.receiveOverheadNs(bytes)));
    }

    /** Returns the time in which every node sends a datagram to the one half-way round the ranks. */
    long exchangeNs(int bytes) {
        for (int node = 0; node < nodes; node++) send(node, (node + nodes / 2) % nodes, bytes);
        return Math.max(drainNs(), profile.sendOverheadNs(bytes) + profile.receiveOverheadNs(bytes));
    }

    private long burstNs(int from, int to, int datagrams, int bytes) {
        for (int i = 0; i < datagrams; i++) send(from, to, bytes);
        return drainNs();
    }

    private void send(int from, int to, int bytes) {
        underWay++;
        fabric.send(nowNs, from, to, bytes, false, true);
    }

    /** Ends long after the last arrival, so that no gap or credit of this trial is felt in the next. */
    private long drainNs() {
        long startNs = nowNs;
        while (underWay > 0 && fabric.nextEventNs() != Long.MAX_VALUE) fabric.advanceTo(fabric.nextEventNs());
        long tookNs = nowNs - startNs;
        nowNs += 2 * tookNs + 1_000_000;
        return tookNs;
    }
}
