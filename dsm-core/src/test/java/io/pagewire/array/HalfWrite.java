package io.pagewire.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.SharedLongArray;
import io.pagewire.memory.ElementType;
import io.pagewire.memory.Mapping;

/** A {@code set} of an array's first element, stopped after the check of its rights. */
public final class HalfWrite {
    private final PagedArray array;
    private final Mapping mapping;

    public HalfWrite(SharedLongArray array) {
        array.set(0, array.get(0));
        this.array = (PagedArray) array;
        mapping = this.array.mapping();
        assertThat(Mapping.canWrite(mapping.rights(), 0)).isTrue();
    }

    public boolean hasLostItsRights() {
        return !Mapping.canWrite(mapping.rights(), 0);
    }

    /** Returns what the element then holds. */
    public long finish(long value) {
        array.storeChecked(0, 0, ElementType.LONG.shift(), value);
        return ElementType.load(null, mapping.data(), ElementType.LONG.shift());
    }
}
