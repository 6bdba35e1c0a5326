package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.Switching;
import io.pagewire.net.fabric.routing.Routing;

/**
 * Takes the head of each packet through routing and to a virtual channel of its next link. Allocation is separable:
 * each head picks one free channel, and each of those picks one head.
 */
final class VcAllocator {
    private final Wiring wiring;
    private final Buffers buffers;
    private final Timeline timeline;
    private final Navigator navigator;
    private final Arbiters arbiters;
    private final long cycle;
    private final boolean storesFirst;
    private final boolean isBus;

    private final Bits waiting;
    /** The ports that each waiting head could use, and all of a router's could: a bit for each number modulo 64. */
    private final long[] wants;

    private final long[] wantedAt;
    /** Each router's ports that are worth asking for again. Only the heads that want one are looked at. */
    private final long[] changedAt;
    /** Where each head's rotation over ports and virtual channels starts. */
    private final int[] turns;

    VcAllocator(Hardware hardware, Wiring wiring, Buffers buffers, Timeline timeline, Navigator navigator) {
        this.wiring = wiring;
        this.buffers = buffers;
        this.timeline = timeline;
        this.navigator = navigator;
        cycle = hardware.timing().cycle();
        storesFirst = hardware.switching() == Switching.STORE_AND_FORWARD;
        isBus = hardware.isBus();
        turns = new int[wiring.channels() << buffers.shift];
        arbiters = new Arbiters(turns.length, 0, buffers, hardware.agePriority());
        waiting = new Bits(turns.length);
        wants = new long[turns.length];
        wantedAt = new long[wiring.firstInput.length];
        changedAt = new long[wantedAt.length];
    }

    /** Counts a flit into a buffer. */
    void onFlit(int vc) {
        buffers.flits[vc]++;
        if (buffers.stage[vc] == Buffers.AWAITING_HEAD) {
            startRouting(vc, 0);
        } else if (buffers.flits[vc] == 1) {
            offer(vc);
        }
    }

    /** Routes the front packet after so many cycles, if enough of it is there. */
    void startRouting(int vc, int cycles) {
        if (buffers.flits[vc] == 0) return;
        // A copy's original was stored and routed at this router's input.
        boolean isCopy = wiring.isCopyQueue(vc >> buffers.shift);
        if (storesFirst && !isCopy && buffers.flits[vc] < buffers.front(vc).flits) return;
        buffers.stage[vc] = Buffers.ALLOCATING;
        if (cycle == 0 || isCopy) {
            onRouted(vc);
        } else {
            timeline.routed.add(timeline.now + (cycles + 1) * cycle, vc);
        }
    }

    void onRouted(int vc) {
        int channel = vc >> buffers.shift;
        int router = wiring.to[channel];
        Packet packet = buffers.front(vc);
        if (packet.branch == null) {
            navigator.route(packet, router);
        } else if (!wiring.isCopyQueue(channel)) {
            // A copier has a channel for each input, and room for everything. Its copies pay for allocation.
            grant(vc, vc + (wiring.firstCopier << buffers.shift), packet, isBus ? cycle : 0);
            return;
        }
        waiting.set(vc);
        wants[vc] = packet.adaptivePorts | (packet.vcs == 0 ? 0 : 1L << packet.port);
        wantedAt[router] |= wants[vc];
        retry(router, wants[vc], 0);
    }

    /** Has the heads that could use a virtual channel ask again after so many cycles. */
    void onFree(int vc, int router, int cycles) {
        retry(router, 1L << wiring.port[vc >> buffers.shift], cycles);
    }

    private void retry(int router, long ports, int cycles) {
        if ((wantedAt[router] & ports) == 0) return;
        changedAt[router] |= ports;
        timeline.wakeRouter(router, timeline.now + cycles * cycle);
    }

    void allocate(int router) {
        if (changedAt[router] != 0) allocate(router, changedAt[router]);
    }

    private void allocate(int router, long changed) {
        changedAt[router] = 0;
        int end = wiring.firstInput[router + 1] << buffers.shift;
        int losers = 0;
        long stillWanted = 0;
        long askedFor = 0;
        for (int vc = waiting.next(wiring.firstInput[router] << buffers.shift, end);
                vc < end;
                vc = waiting.next(vc + 1, end)) {
            int wanted = (wants[vc] & changed) == 0 ? Wiring.NONE : choose(router, vc);
            if (wanted == Wiring.NONE) {
                stillWanted |= wants[vc];
            } else {
                arbiters.bid(wanted, vc);
                askedFor |= wants[vc];
                losers++;
            }
        }
        for (; arbiters.hasBids(); losers--) {
            int onward = arbiters.nextContested();
            int vc = arbiters.settle(onward);
            Packet packet = buffers.front(vc);
            int port = wiring.port[onward >> buffers.shift];
            boolean isFixed = port == packet.port && (packet.vcs & (1 << buffers.local(onward))) != 0;
            packet.state = isFixed ? packet.stateAfterPort : Routing.FRESH;
            if (onward >> buffers.shift < wiring.firstEjection) packet.hops++;
            turns[vc] = (port << buffers.shift) + buffers.local(onward) + 1;
            waiting.clear(vc);
            grant(vc, onward, packet, cycle);
        }
        wantedAt[router] = losers > 0 ? stillWanted | askedFor : stillWanted;
        if (losers > 0) retry(router, askedFor, 1);
    }

    private int choose(int router, int vc) {
        Packet packet = buffers.front(vc);
        long best = Long.MAX_VALUE;
        for (long ports = packet.adaptivePorts; ports != 0; ports &= ports - 1) {
            best = Math.min(best, nearest(router, Long.numberOfTrailingZeros(ports), packet.adaptiveVcs, vc));
        }
        if (best == Long.MAX_VALUE && packet.vcs != 0) best = nearest(router, packet.port, packet.vcs, vc);
        return best == Long.MAX_VALUE ? Wiring.NONE : (int) best;
    }

    /** The free virtual channel of a port that comes first in a head's rotation, below its distance in that. */
    private long nearest(int router, int port, int allowed, int vc) {
        int channel = wiring.output(router, port);
        int room = buffers.roomFor(buffers.front(vc).flits);
        long best = Long.MAX_VALUE;
        for (int free = buffers.free[channel] & allowed; free != 0; free &= free - 1) {
            int local = Integer.numberOfTrailingZeros(free);
            int onward = (channel << buffers.shift) + local;
            if (buffers.credits[onward] < room) continue;
            long distance = Arbiters.distance((port << buffers.shift) + local, turns[vc]);
            best = Math.min(best, distance << Integer.SIZE | onward);
        }
        return best;
    }

    private void grant(int vc, int onward, Packet packet, long delay) {
        buffers.acquire(onward, vc, packet);
        buffers.onward[vc] = onward;
        if (delay == 0) {
            onAllocated(vc);
        } else {
            timeline.allocated.add(timeline.now + delay, vc);
        }
    }

    void onAllocated(int vc) {
        buffers.stage[vc] = Buffers.SENDING;
        offer(vc);
    }

    void onCredit(int vc, int router) {
        if (buffers.credit(vc)) {
            onFree(vc, router, 0);
        } else if (buffers.credits[vc] == 1 && buffers.holder[vc] != Wiring.NONE) {
            offer(buffers.holder[vc]);
        }
    }

    /** Puts a virtual channel before the switch, if it can send. */
    private void offer(int vc) {
        if (buffers.stage[vc] == Buffers.SENDING && buffers.flits[vc] > 0 && buffers.credits[buffers.onward[vc]] > 0) {
            buffers.ready.set(vc);
            timeline.wakeRouter(wiring.to[vc >> buffers.shift], timeline.now);
        }
    }
}
