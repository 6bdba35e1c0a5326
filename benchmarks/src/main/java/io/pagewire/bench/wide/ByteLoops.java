package io.pagewire.bench.wide;

import io.pagewire.ByteSpan;
import io.pagewire.Placement;
import io.pagewire.SharedArray;
import io.pagewire.SharedByteArray;
import java.util.Arrays;

/** The survey's loops on {@code byte}. */
final class ByteLoops implements Loops {
    private final SharedByteArray array;
    private final byte[] other;
    private byte[] plain;

    ByteLoops(Cell cell, Placement placement) {
        array = cell.dsm().byteArray(cell.ownName(), cell.size(), placement);
        plain = new byte[cell.size()];
        other = new byte[cell.size()];
    }

    @Override
    public SharedArray array() {
        return array;
    }

    @Override
    public long getPlain() {
        long sum = 0;
        for (byte value : plain) sum += value;
        return sum;
    }

    @Override
    public void setPlain(int seed) {
        for (int i = 0; i < plain.length; i++) plain[i] = (byte) (seed + i);
    }

    @Override
    public void addPlain() {
        for (int i = 0; i < plain.length; i++) plain[i]++;
    }

    @Override
    public void fillPlain(int seed) {
        Arrays.fill(plain, (byte) seed);
    }

    @Override
    public void copyPlain() {
        System.arraycopy(plain, 0, other, 0, plain.length);
    }

    @Override
    public long getElements() {
        long sum = 0;
        SharedByteArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) sum += shared.get(i);
        return sum;
    }

    @Override
    public void setElements(int seed) {
        SharedByteArray shared = array;
        for (int i = 0, end = plain.length; i < end; i++) shared.set(i, (byte) (seed + i));
    }

    @Override
    public long getSpan() {
        try (ByteSpan span = array.read(0, plain.length)) {
            long sum = 0;
            for (int i = 0; i < span.length(); i++) sum += span.get(i);
            return sum;
        }
    }

    @Override
    public void setSpan(int seed) {
        try (ByteSpan span = array.write(0, plain.length)) {
            for (int i = 0; i < span.length(); i++) span.set(i, (byte) (seed + i));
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
        array.fill((byte) seed);
    }

    @Override
    public void toArray() {
        plain = array.toArray();
    }

    @Override
    public void getAndAdd() {
        for (int i = 0; i < plain.length; i++) array.getAndAdd(i, (byte) 1);
    }

    @Override
    public void compareAndSet() {
        for (int i = 0; i < plain.length; i++) {
            byte value = array.get(i);
            array.compareAndSet(i, value, (byte) (value + 1));
        }
    }
}
