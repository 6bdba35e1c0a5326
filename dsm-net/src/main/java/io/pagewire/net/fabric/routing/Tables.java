package io.pagewire.net.fabric.routing;

import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.topology.Topology;
import java.util.function.IntFunction;

/** Makes a row for each router that packets are addressed to, with an entry for every router. */
final class Tables {
    private static final long MAX_ENTRIES = 1 << 25;

    private Tables() {}

    static short[][] byTarget(Topology topology, IntFunction<short[]> row) {
        int[] targets = topology.exitRouters();
        if ((long) targets.length * topology.routers() > MAX_ENTRIES) {
            throw new ProfileException("routing: the tables of a "
                    + topology.shape().description() + " have more than " + MAX_ENTRIES + " entries");
        }
        short[][] rows = new short[topology.routers()][];
        for (int target : targets) rows[target] = row.apply(target);
        return rows;
    }
}
