package io.pagewire.apps.chart;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A scale with round ends and marks, which covers some values. */
final class Axis {
    private static final int MOST_STEPS = 8;

    private final boolean isLogarithmic;
    private final List<BigDecimal> marks;

    private Axis(boolean isLogarithmic, List<BigDecimal> marks) {
        this.isLogarithmic = isLogarithmic;
        this.marks = marks;
    }

    /** From zero, or below, in steps of 1, 2 or 5 times a power of ten. */
    static Axis linear(double[] values) {
        double least = DoubleStream.of(values).reduce(0, Math::min);
        double most = DoubleStream.of(values).reduce(0, Math::max);
        double rough = (most == least ? 1 : most - least) / MOST_STEPS;
        int exponent = (int) Math.floor(Math.log10(rough));
        double mantissa = rough / Math.pow(10, exponent);
        BigDecimal step = BigDecimal.valueOf(mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10, -exponent);
        int first = (int) Math.floor(least / step.doubleValue());
        int last = Math.max(first + 1, (int) Math.ceil(most / step.doubleValue() - 1e-9));
        return new Axis(
                false,
                IntStream.rangeClosed(first, last)
                        .mapToObj(i -> step.multiply(BigDecimal.valueOf(i)))
                        .toList());
    }

    /** In powers of two. The values are positive. */
    static Axis logarithmic(double[] values) {
        int first = Math.getExponent(DoubleStream.of(values).min().orElse(1));
        int last = Math.max(
                first + 1,
                Math.getExponent(Math.nextDown(DoubleStream.of(values).max().orElse(1))) + 1);
        int stride = (last - first - 1) / (2 * MOST_STEPS) + 1;
        return new Axis(
                true,
                IntStream.iterate(first, power -> power < last + stride, power -> power + stride)
                        .mapToObj(power -> BigDecimal.valueOf(Math.scalb(1.0, power)))
                        .toList());
    }

    List<BigDecimal> marks() {
        return marks;
    }

    static String label(BigDecimal mark) {
        return mark.stripTrailingZeros().toPlainString();
    }

    /** Where a value lies, from 0 at the first mark to 1 at the last. */
    double share(double value) {
        double first = scaled(marks.get(0).doubleValue());
        return (scaled(value) - first) / (scaled(marks.get(marks.size() - 1).doubleValue()) - first);
    }

    private double scaled(double value) {
        return isLogarithmic ? Math.log(value) : value;
    }
}
