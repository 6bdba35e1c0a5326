package io.pagewire.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.SharedLongArray;
import io.pagewire.memory.ElementType;
import io.pagewire.memory.Mapping;

/** A {@code set} of an array's first element, stopped after the check of its rights. */
public final class HalfWrite {
    private final Mapping mapping;

    public HalfWrite(SharedLongArray array) {
        array.set(0, array.get(0));
        mapping = ((PagedArray) array).mapping();
        assertThat(Mapping.canWrite(mapping.rights(), 0)).isTrue();
    }

    /** Returns what the element then holds. */
    public long finish(long value) {
        Mapping.store(mapping.data(), mapping.cards(), 0, ElementType.LONG.shift(), value);
        return ElementType.load(null, mapping.data(), ElementType.LONG.shift());
    }
}
