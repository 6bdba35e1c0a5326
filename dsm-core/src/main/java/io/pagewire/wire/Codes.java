package io.pagewire.wire;

/** Turns enum constants into the numbers that stand for them on the wire, and back. */
public final class Codes {
    private Codes() {}

    @SuppressWarnings("EnumOrdinal") // Members of a job share one protocol version, and so one order.
    public static int of(Enum<?> constant) {
        return constant.ordinal();
    }

    public static <E extends Enum<E>> E read(MessageReader in, E[] constants) {
        return constants[in.getIndex(constants.length)];
    }
}
