package io.pagewire.bench.wide;

import io.pagewire.LongSpan;
import io.pagewire.Placement;
import io.pagewire.SharedArray;
import io.pagewire.SharedLongArray;
import java.util.Arrays;

/** The survey's loops on {@code long}. */
final class LongLoops implements Loops {
    private final SharedLongArray array;
    private final long[] other;
    private long[] plain;

    LongLoops(Cell cell, Placement placement) {
        array = cell.dsm().longArray(cell.ownName(), cell.size(), placement);
        plain = new long[cell.size()];
        other = new long[cell.size()];
    }

    @Override
    public SharedArray array() {
        return array;
    }

    @Override
    public long getPlain() {
        long sum = 0;
        for (long value : plain) sum += value;
        return sum;
    }

    @Override
    public void setPlain(int seed) {
        for (int i = 0; i < plain.length; i++) plain[i] = (long) seed + i;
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
        SharedLongArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) sum += shared.get(i);
        return sum;
    }

    @Override
    public void setElements(int seed) {
        SharedLongArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) shared.set(i, (long) seed + i);
    }

    @Override
    public long getSpan() {
        try (LongSpan span = array.read(0, plain.length)) {
            long sum = 0;
            for (int i = 0; i < span.length(); i++) sum += span.get(i);
            return sum;
        }
    }

    @Override
    public void setSpan(int seed) {
        try (LongSpan span = array.write(0, plain.length)) {
            for (int i = 0; i < span.length(); i++) span.set(i, (long) seed + i);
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
            long value = array.get(i);
            array.compareAndSet(i, value, value + 1);
        }
    }
}
