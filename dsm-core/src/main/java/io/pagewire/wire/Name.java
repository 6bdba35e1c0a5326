package io.pagewire.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.agrona.collections.Hashing;
import org.jspecify.annotations.Nullable;

/** The name of an array, lock or barrier, in the form in which it travels, so that looking one up allocates nothing. */
public final class Name {
    public static final int MAX_BYTES = 1024;

    private final byte[] bytes;
    private int length;
    private int hash;

    private Name(byte[] bytes) {
        this.bytes = bytes;
        resize(bytes.length);
    }

    public static Name of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        if (bytes.length > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "a name may have " + MAX_BYTES + " bytes, but this one has " + bytes.length);
        }
        Name name = new Name(bytes);
        // Half a surrogate pair encodes as '?', which would make two names one.
        if (!name.toString().equals(text)) throw new IllegalArgumentException("the name is not valid Unicode: " + text);
        return name;
    }

    static Name scratch() {
        return new Name(new byte[MAX_BYTES]);
    }

    /** Returns a name that outlives the message which this one was read from. */
    public Name copy() {
        return new Name(Arrays.copyOf(bytes, length));
    }

    /** Returns the node that keeps the records for this name. */
    public int manager(int nodes) {
        return Math.floorMod(Hashing.hash(hash), nodes);
    }

    /** Returns a hash that is wide enough to stand for the name where a collision costs only time. */
    public long wideHash() {
        long wide = length;
        for (int i = 0; i < length; i++) wide = (wide + bytes[i]) * 0x9e3779b97f4a7c15L;
        return wide;
    }

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    void resize(int newLength) {
        length = newLength;
        hash = 0;
        for (int i = 0; i < length; i++) hash = 31 * hash + bytes[i];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name name && Arrays.equals(bytes, 0, length, name.bytes, 0, name.length);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
