package io.pagewire.apps.simulate;

import io.pagewire.apps.meter.Meter;
import io.pagewire.net.sim.ComputeClock;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * How the time of computing is found.
 *
 * @param scale what that time is multiplied by
 */
public record Compute(Mode mode, double processorMhz, double scale) {
    /** The clock at which the counted processor keeps up with one core of a server of the 2020s. */
    static final double HOST_MHZ = 8000;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** The ways. */
    public enum Mode {
        /** Bytecodes are counted, and priced in cycles of the modelled clock. */
        COUNTED,
        /** The processor time of this machine's threads is measured. */
        MEASURED
    }

    /** Returns the way with the scale that fits a processor. */
    public static Compute of(Mode mode, double processorMhz) {
        return new Compute(mode, processorMhz, mode == Mode.COUNTED ? 1 : HOST_MHZ / processorMhz);
    }

    ComputeClock newClock() {
        return mode == Mode.COUNTED ? new Counted(scale * 1e3 / processorMhz) : new Measured(scale);
    }

    @Override
    public String toString() {
        if (mode == Mode.MEASURED) return "this machine's processor time, times " + brief(scale);
        return "counted bytecodes at " + brief(processorMhz) + " MHz" + (scale == 1 ? "" : ", times " + brief(scale));
    }

    private static String brief(double number) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static final class Counted implements ComputeClock {
        private final double cycleNs;
        private long startCycles;

        Counted(double cycleNs) {
            this.cycleNs = cycleNs;
        }

        @Override
        public void start() {
            startCycles = Meter.cycles;
        }

        @Override
        public double stop() {
            return (double) (Meter.cycles - startCycles) * cycleNs;
        }

        @Override
        public double cycleNs() {
            return cycleNs;
        }
    }

    private static final class Measured implements ComputeClock {
        private static final int CALIBRATION_READS = 2000;

        private final double scale;

        /** What reading the clock adds to each stretch. */
        private final double readingNs;

        private long startNs;

        Measured(double scale) {
            this.scale = scale;
            long firstNs = nowNs();
            long lastNs = firstNs;
            for (int read = 0; read < CALIBRATION_READS; read++) lastNs = nowNs();
            readingNs = (double) (lastNs - firstNs) / CALIBRATION_READS;
        }

        private static long nowNs() {
            return THREADS.getCurrentThreadCpuTime() - Meter.loadingNs();
        }

        @Override
        public void start() {
            startNs = nowNs();
        }

        @Override
        public double stop() {
            return Math.max(0, (double) (nowNs() - startNs) - readingNs) * scale;
        }

        @Override
        public double cycleNs() {
            return scale * 1e3 / HOST_MHZ;
        }
    }
}
