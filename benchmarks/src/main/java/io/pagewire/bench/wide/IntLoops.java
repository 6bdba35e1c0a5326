package io.pagewire.bench.wide;

import io.pagewire.IntSpan;
import io.pagewire.Placement;
import io.pagewire.SharedArray;
import io.pagewire.SharedIntArray;
import java.util.Arrays;

/** The survey's loops on {@code int}. */
final class IntLoops implements Loops {
    private final SharedIntArray array;
    private final int[] other;
    private int[] plain;

    IntLoops(Cell cell, Placement placement) {
        array = cell.dsm().intArray(cell.ownName(), cell.size(), placement);
        plain = new int[cell.size()];
        other = new int[cell.size()];
    }

    @Override
    public SharedArray array() {
        return array;
    }

    @Override
    public long getPlain() {
        long sum = 0;
        for (int value : plain) sum += value;
        return sum;
    }

    @Override
    public void setPlain(int seed) {
        for (int i = 0; i < plain.length; i++) plain[i] = seed + i;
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
        SharedIntArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) sum += shared.get(i);
        return sum;
    }

    @Override
    public void setElements(int seed) {
        SharedIntArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) shared.set(i, seed + i);
    }

    @Override
    public long getSpan() {
        try (IntSpan span = array.read(0, plain.length)) {
            long sum = 0;
            for (int i = 0; i < span.length(); i++) sum += span.get(i);
            return sum;
        }
    }

    @Override
    public void setSpan(int seed) {
        try (IntSpan span = array.write(0, plain.length)) {
            for (int i = 0; i < span.length(); i++) span.set(i, seed + i);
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
            int value = array.get(i);
            array.compareAndSet(i, value, value + 1);
        }
    }
}
