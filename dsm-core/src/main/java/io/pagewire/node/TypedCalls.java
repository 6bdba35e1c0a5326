package io.pagewire.node;

import io.pagewire.Dsm;
import io.pagewire.Placement;
import io.pagewire.Reduction;
import io.pagewire.SharedByteArray;
import io.pagewire.SharedDoubleArray;
import io.pagewire.SharedFloatArray;
import io.pagewire.SharedIntArray;
import io.pagewire.SharedLongArray;
import io.pagewire.array.PagedArray;
import io.pagewire.barrier.Collective.Kind;
import io.pagewire.memory.ElementType;
import io.pagewire.wire.Codes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reduces the calls that {@link Dsm} has once for each element type to four that know no types. */
abstract class TypedCalls implements Dsm {
    abstract PagedArray open(String name, ElementType type, long length, @Nullable Placement placement);

    abstract PagedArray find(String name, ElementType type);

    abstract long collective(Kind kind, ElementType type, int operand, long bits);

    abstract void collective(Kind kind, ElementType type, int operand, Object values, int length);

    @Override
    public final SharedDoubleArray doubleArray(String name, long length) {
        return (SharedDoubleArray) open(name, ElementType.DOUBLE, length, null);
    }

    @Override
    public final SharedDoubleArray doubleArray(String name, long length, Placement placement) {
        return (SharedDoubleArray) open(name, ElementType.DOUBLE, length, Objects.requireNonNull(placement));
    }

    @Override
    public final SharedDoubleArray doubleArray(String name) {
        return (SharedDoubleArray) find(name, ElementType.DOUBLE);
    }

    @Override
    public final SharedFloatArray floatArray(String name, long length) {
        return (SharedFloatArray) open(name, ElementType.FLOAT, length, null);
    }

    @Override
    public final SharedFloatArray floatArray(String name, long length, Placement placement) {
        return (SharedFloatArray) open(name, ElementType.FLOAT, length, Objects.requireNonNull(placement));
    }

    @Override
    public final SharedFloatArray floatArray(String name) {
        return (SharedFloatArray) find(name, ElementType.FLOAT);
    }

    @Override
    public final SharedLongArray longArray(String name, long length) {
        return (SharedLongArray) open(name, ElementType.LONG, length, null);
    }

    @Override
    public final SharedLongArray longArray(String name, long length, Placement placement) {
        return (SharedLongArray) open(name, ElementType.LONG, length, Objects.requireNonNull(placement));
    }

    @Override
    public final SharedLongArray longArray(String name) {
        return (SharedLongArray) find(name, ElementType.LONG);
    }

    @Override
    public final SharedIntArray intArray(String name, long length) {
        return (SharedIntArray) open(name, ElementType.INT, length, null);
    }

    @Override
    public final SharedIntArray intArray(String name, long length, Placement placement) {
        return (SharedIntArray) open(name, ElementType.INT, length, Objects.requireNonNull(placement));
    }

    @Override
    public final SharedIntArray intArray(String name) {
        return (SharedIntArray) find(name, ElementType.INT);
    }

    @Override
    public final SharedByteArray byteArray(String name, long length) {
        return (SharedByteArray) open(name, ElementType.BYTE, length, null);
    }

    @Override
    public final SharedByteArray byteArray(String name, long length, Placement placement) {
        return (SharedByteArray) open(name, ElementType.BYTE, length, Objects.requireNonNull(placement));
    }

    @Override
    public final SharedByteArray byteArray(String name) {
        return (SharedByteArray) find(name, ElementType.BYTE);
    }

    @Override
    public final void allReduce(double[] values, Reduction reduction) {
        collective(Kind.REDUCE, ElementType.DOUBLE, Codes.of(reduction), values, values.length);
    }

    @Override
    public final void allReduce(float[] values, Reduction reduction) {
        collective(Kind.REDUCE, ElementType.FLOAT, Codes.of(reduction), values, values.length);
    }

    @Override
    public final void allReduce(long[] values, Reduction reduction) {
        collective(Kind.REDUCE, ElementType.LONG, Codes.of(reduction), values, values.length);
    }

    @Override
    public final void allReduce(int[] values, Reduction reduction) {
        collective(Kind.REDUCE, ElementType.INT, Codes.of(reduction), values, values.length);
    }

    @Override
    public final double allReduce(double value, Reduction reduction) {
        return Double.longBitsToDouble(
                collective(Kind.REDUCE, ElementType.DOUBLE, Codes.of(reduction), Double.doubleToRawLongBits(value)));
    }

    @Override
    public final long allReduce(long value, Reduction reduction) {
        return collective(Kind.REDUCE, ElementType.LONG, Codes.of(reduction), value);
    }

    @Override
    public final double broadcast(double value, int root) {
        return Double.longBitsToDouble(
                collective(Kind.BROADCAST, ElementType.DOUBLE, checkRank(root), Double.doubleToRawLongBits(value)));
    }

    @Override
    public final long broadcast(long value, int root) {
        return collective(Kind.BROADCAST, ElementType.LONG, checkRank(root), value);
    }

    @Override
    public final void broadcast(double[] values, int root) {
        collective(Kind.BROADCAST, ElementType.DOUBLE, checkRank(root), values, values.length);
    }

    @Override
    public final void broadcast(float[] values, int root) {
        collective(Kind.BROADCAST, ElementType.FLOAT, checkRank(root), values, values.length);
    }

    @Override
    public final void broadcast(long[] values, int root) {
        collective(Kind.BROADCAST, ElementType.LONG, checkRank(root), values, values.length);
    }

    @Override
    public final void broadcast(int[] values, int root) {
        collective(Kind.BROADCAST, ElementType.INT, checkRank(root), values, values.length);
    }

    @Override
    public final void broadcast(byte[] values, int root) {
        collective(Kind.BROADCAST, ElementType.BYTE, checkRank(root), values, values.length);
    }

    final int checkRank(int rank) {
        if (rank < 0 || rank >= size()) {
            throw new IllegalArgumentException("there is no rank " + rank + " among " + size() + " nodes");
        }
        return rank;
    }
}
