package io.pagewire.barrier;

import io.pagewire.Reduction;
import io.pagewire.memory.ElementType;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import org.agrona.BufferUtil;

/** Which collective a node has called. All nodes must call the same one. Mutable, so that a call allocates nothing. */
public final class Collective {
    /** The length of a single value. */
    public static final int SCALAR = -1;

    private static final Kind[] KINDS = Kind.values();
    private static final ElementType[] TYPES = ElementType.values();
    private static final Reduction[] REDUCTIONS = Reduction.values();

    /** The calls. */
    public enum Kind {
        BARRIER,
        REDUCE,
        BROADCAST,
        PARALLEL_BEGIN,
        PARALLEL_END
    }

    private Kind kind = Kind.BARRIER;
    private ElementType type = ElementType.LONG;
    private int operand;
    private int length = SCALAR;

    /** The operand is the reduction's code, the root, or the number of threads. */
    void set(Kind newKind, ElementType newType, int newOperand, int newLength) {
        kind = newKind;
        type = newType;
        operand = newOperand;
        length = newLength;
    }

    /** Returns whether this rank's values go into the result. */
    boolean takesValuesOf(int rank) {
        return kind == Kind.REDUCE || (kind == Kind.BROADCAST && operand == rank);
    }

    boolean matches(Collective other) {
        return kind == other.kind && type == other.type && operand == other.operand && length == other.length;
    }

    /** Returns whether a subtree may fold its own values, without changing the result. */
    boolean isAssociative() {
        return kind == Kind.REDUCE && type.isAssociative(REDUCTIONS[operand]);
    }

    /** Folds the values of several nodes, each {@code width} bytes long, from the left and into the first. */
    void fold(MessageWriter values, int width) {
        if (kind != Kind.REDUCE || width == 0) return;
        byte[] bytes = values.array();
        ElementType of = type;
        Reduction reduction = REDUCTIONS[operand];
        int shift = of.shift();
        for (int next = width; next < values.length(); next += width) {
            for (int i = 0; i < width; i += 1 << shift) {
                long at = BufferUtil.ARRAY_BASE_OFFSET + i;
                long left = ElementType.load(bytes, at, shift);
                long right = ElementType.load(bytes, at + next, shift);
                ElementType.store(bytes, at, shift, of.combine(reduction, left, right));
            }
        }
        values.truncate(width);
    }

    void write(MessageWriter out) {
        out.putCode(kind).putCode(type).putVar(operand).putVar(length + 1L);
    }

    void read(MessageReader in) {
        set(Codes.read(in, KINDS), Codes.read(in, TYPES), in.getIndex(Integer.MAX_VALUE), (int) (in.getVar() - 1));
    }

    @Override
    public String toString() {
        String values = length == SCALAR ? type.toString() : type.describe(length);
        return switch (kind) {
            case BARRIER -> "barrier()";
            case REDUCE -> "allReduce(" + values + ", " + REDUCTIONS[operand] + ")";
            case BROADCAST -> "broadcast(" + values + ", " + operand + ")";
            case PARALLEL_BEGIN -> "parallel(" + operand + ", ...)";
            case PARALLEL_END -> "the end of parallel(...)";
        };
    }
}
