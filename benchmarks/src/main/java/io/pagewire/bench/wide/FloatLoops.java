package io.pagewire.bench.wide;

import io.pagewire.FloatSpan;
import io.pagewire.Placement;
import io.pagewire.SharedArray;
import io.pagewire.SharedFloatArray;
import java.util.Arrays;

/** The survey's loops on {@code float}. */
final class FloatLoops implements Loops {
    private final SharedFloatArray array;
    private final float[] other;
    private float[] plain;

    FloatLoops(Cell cell, Placement placement) {
        array = cell.dsm().floatArray(cell.ownName(), cell.size(), placement);
        plain = new float[cell.size()];
        other = new float[cell.size()];
    }

    @Override
    public SharedArray array() {
        return array;
    }

    @Override
    public long getPlain() {
        long sum = 0;
        for (float value : plain) sum += Float.floatToRawIntBits(value);
        return sum;
    }

    @Override
    public void setPlain(int seed) {
        for (int i = 0; i < plain.length; i++) plain[i] = (float) (seed + i);
    }

    @Override
    public void addPlain() {
        for (int i = 0; i < plain.length; i++) plain[i]++;
    }

    @Override
    public void fillPlain(int seed) {
        Arrays.fill(plain, (float) seed);
    }

    @Override
    public void copyPlain() {
        System.arraycopy(plain, 0, other, 0, plain.length);
    }

    @Override
    public long getElements() {
        long sum = 0;
        SharedFloatArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) sum += Float.floatToRawIntBits(shared.get(i));
        return sum;
    }

    @Override
    public void setElements(int seed) {
        SharedFloatArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) shared.set(i, (float) (seed + i));
    }

    @Override
    public long getSpan() {
        try (FloatSpan span = array.read(0, plain.length)) {
            long sum = 0;
            for (int i = 0; i < span.length(); i++) sum += Float.floatToRawIntBits(span.get(i));
            return sum;
        }
    }

    @Override
    public void setSpan(int seed) {
        try (FloatSpan span = array.write(0, plain.length)) {
            for (int i = 0; i < span.length(); i++) span.set(i, (float) (seed + i));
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
        array.fill((float) seed);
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
            float value = array.get(i);
            array.compareAndSet(i, value, value + 1);
        }
    }
}
