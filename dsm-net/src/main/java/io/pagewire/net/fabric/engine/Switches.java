package io.pagewire.net.fabric.engine;

/**
 * Moves flits across routers. Allocation is separable and flit by flit: each input picks an output and one of its
 * virtual channels for that, and each output picks an input. Where inputs share a bus, that picks one for all.
 */
final class Switches {
    long flitHops;

    private final Wiring wiring;
    private final Buffers buffers;
    private final Timeline timeline;
    private final Links links;
    private final VcAllocator allocator;
    private final Copier copier;
    private final Timing timing;
    private final boolean byAge;
    private final boolean isBus;
    /** Whether all inputs share the switch in plain rotation, so that the first one that can send wins. */
    private final boolean takesTurns;
    /** One for each channel, and then one for each router. */
    private final Arbiters arbiters;

    private final long[] inputFreeAt;
    private final long[] routerFreeAt;
    private final int[] portTurns;
    private final int[] vcTurns;

    /** During a router's turn: when a blocked flit can go, and how many that could go now have not. */
    private long wakeAt;

    private int losers;

    Switches(
            Hardware hardware,
            Wiring wiring,
            Buffers buffers,
            Timeline timeline,
            Links links,
            VcAllocator allocator,
            Copier copier) {
        this.wiring = wiring;
        this.buffers = buffers;
        this.timeline = timeline;
        this.links = links;
        this.allocator = allocator;
        this.copier = copier;
        timing = hardware.timing();
        byAge = hardware.agePriority();
        isBus = hardware.isBus();
        takesTurns = timing.switchShare() > 0 && !byAge && (isBus || !hardware.multicasts());
        inputFreeAt = new long[wiring.firstEjection];
        portTurns = new int[wiring.firstEjection];
        vcTurns = new int[wiring.firstEjection];
        routerFreeAt = new long[wiring.firstInput.length];
        arbiters = new Arbiters(wiring.channels() + routerFreeAt.length, buffers.shift, buffers, byAge);
    }

    void allocate(int router) {
        long now = timeline.now;
        int first = wiring.firstInput[router];
        int end = wiring.firstInput[router + 1];
        wakeAt = Long.MAX_VALUE;
        losers = 0;
        if (!takesTurns) {
            collectBids(router, first, end);
        } else if (routerFreeAt[router] <= now) {
            int turn = Math.max(first, arbiters.turn(wiring.channels() + router));
            collectBids(router, turn, end);
            if (!arbiters.hasBids()) collectBids(router, first, turn);
        }
        while (arbiters.hasBids()) {
            int vc = arbiters.settle(arbiters.nextContested());
            // Only a copy and the winner of a shared switch can meet at one output.
            if (links.freeAt[buffers.onward[vc] >> buffers.shift] > now) continue;
            losers--;
            cross(router, vc);
            if (buffers.ready.get(vc)) wakeAt = Math.min(wakeAt, inputFreeAt[vc >> buffers.shift]);
        }
        if (losers > 0) wakeAt = Math.min(wakeAt, now + timing.cycle());
        if (takesTurns && routerFreeAt[router] > now) wakeAt = routerFreeAt[router];
        if (wakeAt != Long.MAX_VALUE) timeline.wakeRouter(router, wakeAt);
    }

    /** Has each input in a range bid with one of the virtual channels that can send now. */
    private void collectBids(int router, int firstInput, int endInput) {
        int shift = buffers.shift;
        int end = endInput << shift;
        for (int vc = buffers.ready.next(firstInput << shift, end); vc < end; ) {
            int input = vc >> shift;
            boolean shares = shares(input);
            long inputAt = shares ? Math.max(inputFreeAt[input], routerFreeAt[router]) : inputFreeAt[input];
            int best = Wiring.NONE;
            do {
                long freeAt = Math.max(inputAt, links.freeAt[buffers.onward[vc] >> shift]);
                if (freeAt > timeline.now) {
                    wakeAt = Math.min(wakeAt, freeAt);
                } else {
                    losers++;
                    if (best == Wiring.NONE || precedes(vc, best, input)) best = vc;
                }
                vc = buffers.ready.next(vc + 1, end);
            } while (vc >> shift == input);
            if (best == Wiring.NONE) continue;
            arbiters.bid(shares ? wiring.channels() + router : buffers.onward[best] >> shift, best);
            if (takesTurns) return;
        }
    }

    /** A copy has crossed the shared part of the switch already. */
    private boolean shares(int input) {
        return timing.switchShare() > 0 && !wiring.isCopyQueue(input);
    }

    private boolean precedes(int vc, int rival, int input) {
        int age = byAge ? buffers.compareAges(vc, rival) : 0;
        if (age != 0) return age < 0;
        int port = wiring.port[buffers.onward[vc] >> buffers.shift];
        int rivalPort = wiring.port[buffers.onward[rival] >> buffers.shift];
        return port != rivalPort
                ? Arbiters.distance(port, portTurns[input]) < Arbiters.distance(rivalPort, portTurns[input])
                : Arbiters.distance(vc, vcTurns[input]) < Arbiters.distance(rival, vcTurns[input]);
    }

    private void cross(int router, int vc) {
        long now = timeline.now;
        int input = vc >> buffers.shift;
        int onward = buffers.onward[vc];
        int output = onward >> buffers.shift;
        Packet packet = buffers.front(vc);
        int flit = buffers.flitsGone[vc];
        long time = links.timeOf(packet, flit);
        inputFreeAt[input] = now + time;
        if (shares(input)) routerFreeAt[router] = now + Math.round(time * timing.switchShare());
        portTurns[input] = wiring.port[output] + 1;
        vcTurns[input] = vc + 1;

        // Everybody on a bus hears a multicast as it passes, so there it needs no copies.
        boolean copies = output >= wiring.firstCopier && !isBus;
        if (copies) {
            copier.copyFlit(router, packet);
        } else if (links.send(onward, packet, flit, time)) {
            flitHops++;
        } else {
            return;
        }
        buffers.flits[vc]--;
        buffers.flitsGone[vc]++;
        if (!wiring.isCopyQueue(input)) timeline.credits.add(now + timing.credit(), vc);
        if (flit == packet.flits - 1) {
            finish(router, vc, copies);
        } else if (buffers.flits[vc] == 0 || buffers.credits[onward] == 0) {
            buffers.ready.clear(vc);
        }
    }

    /** The tail has gone. */
    private void finish(int router, int vc, boolean wasCopied) {
        buffers.ready.clear(vc);
        buffers.removeFront(vc);
        buffers.flitsGone[vc] = 0;
        buffers.stage[vc] = Buffers.AWAITING_HEAD;
        if (wasCopied) buffers.removeFront(buffers.onward[vc]);
        if (buffers.release(buffers.onward[vc])) allocator.onFree(buffers.onward[vc], router, 1);
        if (wiring.isCopyQueue(vc >> buffers.shift) && !buffers.isEmpty(vc)) {
            buffers.flits[vc] = buffers.front(vc).flitsCopied;
        }
        allocator.startRouting(vc, 1);
    }
}
