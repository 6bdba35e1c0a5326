package io.pagewire.apps.kernels.splash.ocean;

import io.pagewire.Range;
import io.pagewire.Worker;
import java.util.ArrayList;
import java.util.List;

/** One worker's part in the time steps, on a band of rows. */
final class Flow<G> {
    /** The grids of one mode. Even and odd steps each keep their change of the vorticity, for the step after. */
    private record Mode<G>(G stream, G vorticity, List<G> changes) {}

    private final Basin basin;
    private final Grids<G> grids;
    private final Multigrid<G> multigrid;
    private final List<Mode<G>> modes = new ArrayList<>();
    private final int width;
    private long cycles;

    Flow(Basin basin, Grids<G> grids) {
        this.basin = basin;
        this.grids = grids;
        multigrid = new Multigrid<>(grids, basin.cells());
        width = basin.cells() + 1;
        for (String mode : List.of("barotropic", "baroclinic")) {
            modes.add(new Mode<>(
                    grids.open(mode + ".stream", width),
                    grids.open(mode + ".vorticity", width),
                    List.of(grids.open(mode + ".even", width), grids.open(mode + ".odd", width))));
        }
    }

    /** Returns the V-cycles so far. */
    long cycles() {
        return cycles;
    }

    double[] streamRow(int mode, int row) {
        return grids.row(modes.get(mode).stream, row, new double[width]);
    }

    double[] vorticityRow(int mode, int row) {
        return grids.row(modes.get(mode).vorticity, row, new double[width]);
    }

    void start(Worker worker) {
        multigrid.start(worker);
        Range rows = worker.share(1, basin.cells());
        for (int index = 0; index < Basin.MODES; index++) {
            Mode<G> mode = modes.get(index);
            List<Basin.Wave> waves = basin.firstEddies(index);
            for (int row = (int) rows.from(); row < rows.to(); row++) {
                double[] stream = new double[width];
                double[] vorticity = new double[width];
                for (G change : mode.changes) grids.setRow(change, row, stream);
                for (Basin.Wave wave : waves) wave.addTo(row, stream, vorticity);
                grids.setRow(mode.stream, row, stream);
                grids.setRow(mode.vorticity, row, vorticity);
            }
        }
    }

    void step(Worker worker, int step) {
        Range rows = worker.share(1, basin.cells());
        if (rows.length() > 0) findChanges(rows, step);
        worker.barrier();
        for (int index = 0; index < Basin.MODES; index++) {
            Mode<G> mode = modes.get(index);
            // No barrier follows, since the solve's first sweep reads only the worker's own rows of the vorticity.
            advance(mode, rows, step);
            double tolerance = Basin.TOLERANCE * basin.vorticityScale();
            cycles += multigrid.solve(worker, basin.level(index), mode.stream, mode.vorticity, tolerance);
        }
    }

    private void findChanges(Range rows, int step) {
        double[][][] streams = new double[Basin.MODES][3][width];
        double[][][] vorticities = new double[Basin.MODES][3][width];
        double[][][] buffers = new double[2 * Basin.MODES][3][width];
        double[] change = new double[width];
        for (int north = (int) rows.from() - 1; north <= rows.to(); north++) {
            for (int mode = 0; mode < Basin.MODES; mode++) {
                slide(streams[mode], grids.row(modes.get(mode).stream, north, buffers[2 * mode][north % 3]));
                slide(vorticities[mode], grids.row(modes.get(mode).vorticity, north, buffers[2 * mode + 1][north % 3]));
            }
            if (north <= rows.from()) continue;
            for (int mode = 0; mode < Basin.MODES; mode++) {
                basin.change(mode, north - 1, streams, vorticities, change);
                grids.setRow(modes.get(mode).changes.get(step % 2), north - 1, change);
            }
        }
    }

    private static void slide(double[][] window, double[] north) {
        window[0] = window[1];
        window[1] = window[2];
        window[2] = north;
    }

    /** Adams-Bashforth of second order. The first step has no earlier change, and is Euler's. */
    private void advance(Mode<G> mode, Range rows, int step) {
        double[][] buffers = new double[3][width];
        for (int row = (int) rows.from(); row < rows.to(); row++) {
            double[] vorticity = grids.row(mode.vorticity, row, buffers[0]);
            double[] change = grids.row(mode.changes.get(step % 2), row, buffers[1]);
            double[] earlier = step == 0 ? change : grids.row(mode.changes.get(1 - step % 2), row, buffers[2]);
            extrapolate(vorticity, change, earlier);
            grids.setRow(mode.vorticity, row, vorticity);
        }
    }

    private static void extrapolate(double[] vorticity, double[] change, double[] earlier) {
        for (int i = 0; i < vorticity.length; i++) vorticity[i] += 1.5 * change[i] - 0.5 * earlier[i];
    }
}
