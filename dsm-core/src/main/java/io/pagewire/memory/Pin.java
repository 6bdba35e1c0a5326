package io.pagewire.memory;

import org.jspecify.annotations.Nullable;

/** Pages that threads use without checking their rights, as under an open span. {@link Pins} keeps them coherent. */
public class Pin {
    final Mapping mapping;
    final int fromPage;
    final int toPage;
    final boolean writable;

    @Nullable
    Pin previous;

    @Nullable
    Pin next;

    /** Not volatile, so that the compiler can lift the check out of a loop. */
    boolean open;

    public Pin(Mapping mapping, int fromPage, int toPage, boolean writable) {
        this.mapping = mapping;
        this.fromPage = fromPage;
        this.toPage = toPage;
        this.writable = writable;
    }

    protected final boolean isOpen() {
        return open;
    }

    protected final boolean isWritable() {
        return writable;
    }
}
