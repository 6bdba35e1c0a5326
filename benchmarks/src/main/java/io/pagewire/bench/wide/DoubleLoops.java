package io.pagewire.bench.wide;

import io.pagewire.DoubleSpan;
import io.pagewire.Placement;
import io.pagewire.SharedArray;
import io.pagewire.SharedDoubleArray;
import java.util.Arrays;

/** The survey's loops on {@code double}. */
final class DoubleLoops implements Loops {
    private final SharedDoubleArray array;
    private final double[] other;
    private double[] plain;

    DoubleLoops(Cell cell, Placement placement) {
        array = cell.dsm().doubleArray(cell.ownName(), cell.size(), placement);
        plain = new double[cell.size()];
        other = new double[cell.size()];
    }

    @Override
    public SharedArray array() {
        return array;
    }

    @Override
    public long getPlain() {
        long sum = 0;
        for (double value : plain) sum += Double.doubleToRawLongBits(value);
        return sum;
    }

    @Override
    public void setPlain(int seed) {
        for (int i = 0; i < plain.length; i++) plain[i] = (double) (seed + i);
    }

    @Override
    public void addPlain() {
        for (int i = 0; i < plain.length; i++) plain[i]++;
    }

    @Override
    public void fillPlain(int seed) {
        Arrays.fill(plain, seed);
    }

    @Override
    public void copyPlain() {
        System.arraycopy(plain, 0, other, 0, plain.length);
    }

    @Override
    public long getElements() {
        long sum = 0;
        SharedDoubleArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) sum += Double.doubleToRawLongBits(shared.get(i));
        return sum;
    }

    @Override
    public void setElements(int seed) {
        SharedDoubleArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) shared.set(i, (double) (seed + i));
    }

    @Override
    public long getSpan() {
        try (DoubleSpan span = array.read(0, plain.length)) {
            long sum = 0;
            for (int i = 0; i < span.length(); i++) sum += Double.doubleToRawLongBits(span.get(i));
            return sum;
        }
    }

    @Override
    public void setSpan(int seed) {
        try (DoubleSpan span = array.write(0, plain.length)) {
            for (int i = 0; i < span.length(); i++) span.set(i, (double) (seed + i));
        }
    }

    @Override
    public void copyOut() {
        array.get(0, plain, 0, plain.length);
    }

    @Override
    public void copyIn() {
        array.set(0, plain, 0, plain.length);
    }

    @Override
    public void fill(int seed) {
        array.fill(seed);
    }

    @Override
    public void toArray() {
        plain = array.toArray();
    }

    @Override
    public void getAndAdd() {
        for (int i = 0; i < plain.length; i++) array.getAndAdd(i, 1);
    }

    @Override
    public void compareAndSet() {
        for (int i = 0; i < plain.length; i++) {
            double value = array.get(i);
            array.compareAndSet(i, value, value + 1);
        }
    }
}
