package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.net.fabric.Fabric;
import io.pagewire.net.fabric.Profile;
import java.util.Map;

/** Lone packets along the first eight routers of a modelled mesh, which is otherwise idle. A unit is a packet. */
public final class FabricIdling implements Workload {
    private static final int PACKETS = 1000;

    private final Fabric<String> fabric;
    private final long intervalNs;
    private long nowNs;
    private int delivered;

    public FabricIdling(int side, long intervalNs) {
        this.intervalNs = intervalNs;
        fabric = new Fabric<>(
                Profile.load(Profile.TEXTBOOK, Map.of()), side * side, 1, (timeNs, from, to, payload) -> delivered++);
    }

    @Override
    public void run() {
        delivered = 0;
        for (int packet = 0; packet < PACKETS; packet++) {
            fabric.send(nowNs, 0, 7, 8, false, "");
            nowNs += intervalNs;
            fabric.advanceTo(nowNs);
        }
    }

    @Override
    public long verify() {
        expect(delivered == PACKETS, "a packet was not delivered");
        return PACKETS;
    }
}
