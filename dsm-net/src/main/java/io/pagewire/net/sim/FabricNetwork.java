package io.pagewire.net.sim;

import io.pagewire.net.fabric.Fabric;
import io.pagewire.net.fabric.Profile;
import java.util.SplittableRandom;

/** Carries datagrams over a modelled fabric, in place of a network with faults. */
final class FabricNetwork extends Network {
    private final Timeline timeline;
    private final Fabric<Load> fabric;
    private final Event progress = new Event(this::advance);

    private static final class Load {
        final byte[] datagram;
        final boolean isForGroup;

        Load(byte[] datagram, boolean isForGroup) {
            this.datagram = datagram;
            this.isForGroup = isForGroup;
        }
    }

    FabricNetwork(Timeline timeline, SplittableRandom random, Profile profile, int nodes) {
        super(timeline, random, Faults.NONE.maxDatagramBytes(profile.maxDatagramBytes()));
        this.timeline = timeline;
        fabric = new Fabric<>(
                profile,
                nodes,
                random.nextLong(),
                (arrivalNs, from, to, load) -> arrive(from, to, load.datagram, load.isForGroup));
    }

    /** A datagram holds a stretch of a stream, with requests and replies alike, so all go in one class. */
    @Override
    void transmit(SimPort from, int to, byte[] datagram) {
        long leavesNs = from.owner.onSend(datagram.length);
        fabric.send(leavesNs, from.number, to, datagram.length, false, new Load(datagram, false));
        scheduleProgress();
    }

    @Override
    void transmit(SimPort from, int[] members, byte[] datagram) {
        long leavesNs = from.owner.onSend(datagram.length);
        if (members.length == 0) return;
        fabric.multicast(leavesNs, from.number, members, datagram.length, new Load(datagram, true));
        scheduleProgress();
    }

    /** Most of a fabric's events deliver nothing, so it runs on for as long as nothing else is due. */
    private void advance() {
        do {
            fabric.advanceTo(timeline.nowNs());
        } while (timeline.skipTo(fabric.nextEventNs()));
        scheduleProgress();
    }

    private void scheduleProgress() {
        timeline.hasten(progress, Math.max(0, fabric.nextEventNs() - timeline.nowNs()));
    }
}
