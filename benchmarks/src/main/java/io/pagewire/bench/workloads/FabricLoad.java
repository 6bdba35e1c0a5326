package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.traffic.LoadPoint;
import io.pagewire.net.fabric.traffic.Pattern;
import io.pagewire.net.fabric.traffic.Sweep;
import java.util.Map;

/** The fabric model on an 8x8 mesh under uniform traffic. A unit of work is a flit that leaves a router. */
public final class FabricLoad implements Workload {
    private static final double LOAD = 0.2;

    private final Sweep sweep = new Sweep(Profile.load(Profile.TEXTBOOK, Map.of()), 64, Pattern.UNIFORM, 1);
    private LoadPoint point = measure();

    private LoadPoint measure() {
        return sweep.at(LOAD, 1000, 9000);
    }

    @Override
    public void run() {
        point = measure();
    }

    @Override
    public long verify() {
        expect(point.drained() && Math.abs(point.accepted() - LOAD) < 0.01, "the mesh did not carry its load");
        return point.flitHops();
    }
}
