package io.pagewire.barrier;

import io.pagewire.Reduction;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;

/** Which collective a node has called. All nodes must call the same one. Mutable, so that a call allocates nothing. */
public final class Collective {
    private static final Kind[] KINDS = Kind.values();
    private static final Reduction[] REDUCTIONS = Reduction.values();

    /** The calls. */
    public enum Kind {
        BARRIER,
        REDUCE_LONG,
        REDUCE_DOUBLE,
        PARALLEL_BEGIN,
        PARALLEL_END
    }

    private Kind kind = Kind.BARRIER;
    private int operand;

    /** The operand is the reduction's code or the number of threads. */
    void set(Kind newKind, int newOperand) {
        kind = newKind;
        operand = newOperand;
    }

    boolean hasValue() {
        return kind == Kind.REDUCE_LONG || kind == Kind.REDUCE_DOUBLE;
    }

    boolean matches(Collective other) {
        return kind == other.kind && operand == other.operand;
    }

    /** Combines two values, of which a {@code double} is given by its bits. */
    long combine(long left, long right) {
        Reduction reduction = REDUCTIONS[operand];
        if (kind == Kind.REDUCE_LONG) {
            return switch (reduction) {
                case SUM -> left + right;
                case MIN -> Math.min(left, right);
                case MAX -> Math.max(left, right);
            };
        }
        double a = Double.longBitsToDouble(left);
        double b = Double.longBitsToDouble(right);
        return Double.doubleToRawLongBits(
                switch (reduction) {
                    case SUM -> a + b;
                    case MIN -> Math.min(a, b);
                    case MAX -> Math.max(a, b);
                });
    }

    void write(MessageWriter out) {
        out.putCode(kind).putVar(operand);
    }

    void read(MessageReader in) {
        set(Codes.read(in, KINDS), in.getIndex(Integer.MAX_VALUE));
    }

    @Override
    public String toString() {
        return switch (kind) {
            case BARRIER -> "barrier()";
            case REDUCE_LONG -> "allReduce(long, " + REDUCTIONS[operand] + ")";
            case REDUCE_DOUBLE -> "allReduce(double, " + REDUCTIONS[operand] + ")";
            case PARALLEL_BEGIN -> "parallel(" + operand + ", ...)";
            case PARALLEL_END -> "the end of parallel(...)";
        };
    }
}
