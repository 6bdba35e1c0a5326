package io.pagewire.net.fabric.traffic;

import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.profile.TextFile;
import java.util.SplittableRandom;

/** Where each node sends its packets. A node may send to itself. */
public enum Pattern {
    UNIFORM,
    /** With the nodes in a square, (x, y) sends to (y, x). */
    TRANSPOSE,
    BIT_COMPLEMENT,
    BIT_REVERSAL;

    public static Pattern named(String name) {
        try {
            return Key.spelled(Pattern.class, name);
        } catch (ProfileException e) {
            throw new ProfileException("traffic " + e.getMessage() + ", not " + TextFile.quote(name), e);
        }
    }

    public int destination(int from, int nodes, SplittableRandom random) {
        return switch (this) {
            case UNIFORM -> random.nextInt(nodes);
            case TRANSPOSE -> from % side(nodes) * side(nodes) + from / side(nodes);
            case BIT_COMPLEMENT -> nodes - 1 - from;
            case BIT_REVERSAL -> Integer.reverse(from) >>> (Integer.SIZE - Integer.numberOfTrailingZeros(nodes));
        };
    }

    void requireFit(int nodes) {
        boolean fits = this == TRANSPOSE ? side(nodes) * side(nodes) == nodes : Integer.bitCount(nodes) == 1;
        if (this != UNIFORM && !fits) {
            throw new ProfileException(Key.spelling(this) + " traffic needs a number of nodes that is a "
                    + (this == TRANSPOSE ? "square" : "power of two") + ", not " + nodes);
        }
    }

    private static int side(int nodes) {
        return (int) Math.sqrt(nodes);
    }
}
