package io.pagewire.apps.kernels.splash.ocean;

import io.pagewire.apps.kernel.RandomStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The physics: two layers of equal depth in a square basin, in the quasi-geostrophic approximation and SI units.
 *
 * <p>The flow is split into two modes. Mode 0 is the layers' mean (barotropic), and mode 1 half their difference
 * (baroclinic). Each has a stream function and a potential vorticity, which is kept multiplied by the square of the
 * spacing. Rows run from south to north, and a stencil's input is three of them.
 */
record Basin(int cells) {
    static final int MODES = 2;

    private static final double LENGTH = 4e6;
    private static final double DEFORMATION_RADIUS = 5e4;

    /** How fast the Coriolis parameter grows northward. */
    private static final double BETA = 2e-11;

    private static final double WIND_CURL = 1e-13;
    private static final double DRAG = 1e-7;

    /** The eddy viscosity, in cells squared a step. */
    private static final double VISCOSITY = 0.01;

    /** A step is too short for any current to cross a cell, or for a Rossby wave to turn far. */
    private static final double SPEED_LIMIT = 4;

    private static final double LONGEST_STEP = 7200;

    /** Solves are exact to this share of a strong eddy's vorticity. */
    static final double TOLERANCE = 1e-7;

    private static final double EDDY_VORTICITY = 1e-5;
    private static final double EDDY_SPEED = 0.1;
    private static final int WAVES = 8;
    private static final int MAX_WAVE_NUMBER = 24;

    double spacing() {
        return LENGTH / cells;
    }

    double timeStep() {
        return Math.min(spacing() / SPEED_LIMIT, LONGEST_STEP);
    }

    /** Returns the vorticity that residuals are measured against. */
    double vorticityScale() {
        return EDDY_VORTICITY * spacing() * spacing();
    }

    /** Returns the equation that gives a mode's stream function from its vorticity. */
    Level level(int mode) {
        double ratio = spacing() / DEFORMATION_RADIUS;
        return new Level(cells, 4 + mode * ratio * ratio);
    }

    /** A standing wave that is zero on the coast. The flow starts as a sum of these. */
    static final class Wave {
        private final double[] eastward;
        private final double[] northward;
        private final double eigenvalue;

        Wave(Level level, int east, int north, double amplitude) {
            eastward = sine(level.cells(), east, amplitude);
            northward = sine(level.cells(), north, 1);
            double angle = Math.PI / level.cells();
            eigenvalue = 2 * StrictMath.cos(angle * east) + 2 * StrictMath.cos(angle * north) - level.centre();
        }

        void addTo(int row, double[] stream, double[] vorticity) {
            for (int i = 0; i < stream.length; i++) {
                stream[i] += northward[row] * eastward[i];
                vorticity[i] += eigenvalue * northward[row] * eastward[i];
            }
        }

        private static double[] sine(int cells, int halfWaves, double amplitude) {
            double[] values = new double[cells + 1];
            for (int i = 1; i < cells; i++) values[i] = amplitude * StrictMath.sin(Math.PI * halfWaves * i / cells);
            return values;
        }
    }

    List<Wave> firstEddies(int mode) {
        RandomStream random = RandomStream.after(3L * WAVES * mode);
        List<Wave> waves = new ArrayList<>();
        for (int i = 0; i < WAVES; i++) {
            int east = 1 + random.nextInt(Math.min(MAX_WAVE_NUMBER, cells - 1));
            int north = 1 + random.nextInt(Math.min(MAX_WAVE_NUMBER, cells - 1));
            double speed = EDDY_SPEED * (2 * random.next() - 1);
            waves.add(new Wave(level(mode), east, north, speed * LENGTH / (Math.PI * Math.max(east, north))));
        }
        return waves;
    }

    /** Finds how much a row of a mode's vorticity changes in a step, from both modes' rows around it. */
    void change(int mode, int row, double[][][] streams, double[][][] vorticities, double[] change) {
        double step = timeStep();
        double area = spacing() * spacing();
        // The wind drives two gyres. It acts on the upper layer, and so on both modes alike.
        double wind = -step * area * WIND_CURL * StrictMath.sin(2 * Math.PI * row / cells);
        linearTerms(streams[mode][1], vorticities[mode], wind, step * BETA * spacing() / 2, step * DRAG, change);
        addJacobian(streams[0], vorticities[mode], -step / area, change);
        addJacobian(streams[1], vorticities[1 - mode], -step / area, change);
    }

    private static void linearTerms(
            double[] stream, double[][] vorticity, double wind, double beta, double drag, double[] change) {
        double[] south = vorticity[0];
        double[] middle = vorticity[1];
        double[] north = vorticity[2];
        for (int i = 1; i < change.length - 1; i++) {
            double laplacian = south[i] + north[i] + middle[i - 1] + middle[i + 1] - 4 * middle[i];
            change[i] = wind - beta * (stream[i + 1] - stream[i - 1]) + VISCOSITY * laplacian - drag * middle[i];
        }
    }

    /** Adds a multiple of Arakawa's nine-point Jacobian, which carries b along a and conserves energy and enstrophy. */
    static void addJacobian(double[][] a, double[][] b, double factor, double[] sum) {
        double[] southA = a[0];
        double[] rowA = a[1];
        double[] northA = a[2];
        double[] southB = b[0];
        double[] rowB = b[1];
        double[] northB = b[2];
        double twelfth = factor / 12;
        for (int i = 1; i < sum.length - 1; i++) {
            int west = i - 1;
            int east = i + 1;
            double sides = northB[i] * (rowA[east] - rowA[west] + northA[east] - northA[west])
                    - southB[i] * (rowA[east] - rowA[west] + southA[east] - southA[west])
                    - rowB[east] * (northA[i] - southA[i] + northA[east] - southA[east])
                    + rowB[west] * (northA[i] - southA[i] + northA[west] - southA[west]);
            double corners = northB[east] * (rowA[east] - northA[i])
                    + northB[west] * (northA[i] - rowA[west])
                    + southB[west] * (rowA[west] - southA[i])
                    + southB[east] * (southA[i] - rowA[east]);
            sum[i] += twelfth * (sides + corners);
        }
    }
}
