package io.pagewire.net.secure;

import java.nio.ByteBuffer;
import java.util.random.RandomGenerator;

/** 128 random bits, which are public. */
record Salt(long high, long low) {
    static final Salt NONE = new Salt(0, 0);
    static final int BYTES = 2 * Long.BYTES;

    static Salt draw(RandomGenerator random) {
        return new Salt(random.nextLong(), random.nextLong());
    }

    static Salt read(ByteBuffer in) {
        return new Salt(in.getLong(), in.getLong());
    }

    /** Returns what {@link Secret#derive} takes. The purpose is one letter, so no two contexts can be confused. */
    static byte[] context(char purpose, Salt first, Salt second, byte[] rest) {
        ByteBuffer out = ByteBuffer.allocate(1 + 2 * BYTES + rest.length).put((byte) purpose);
        return second.write(first.write(out)).put(rest).array();
    }

    ByteBuffer write(ByteBuffer out) {
        return out.putLong(high).putLong(low);
    }
}
