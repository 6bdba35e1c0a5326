package io.pagewire.memory;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A node's open spans. They have a lock of their own, so that opening one on valid pages never waits for the protocol.
 *
 * <p>An opener adds its pin and then checks its rights; an acquirer revokes rights and then looks here. One of the two
 * always sees the other.
 */
public final class Pins {
    private @Nullable Pin first;
    private volatile boolean hasLateStore;

    /** Reports a store without a pin whose rights were gone once it had marked its page. */
    public void noteLateStore() {
        hasLateStore = true;
    }

    /** Returns whether there has been a late store since the last call. Its card may be read afterwards. */
    public boolean takeLateStore() {
        if (!hasLateStore) return false;
        hasLateStore = false;
        VarHandle.fullFence();
        return true;
    }

    public synchronized void add(Pin pin) {
        pin.open = true;
        pin.next = first;
        if (first != null) first.previous = pin;
        first = pin;
    }

    /** Removes a pin, leaving its pages marked if it may have written them. Does nothing the second time. */
    public synchronized void remove(Pin pin) {
        if (!pin.open) return;
        pin.open = false;
        markIfWritable(pin);
        if (pin.next != null) pin.next.previous = pin.previous;
        if (pin.previous != null) {
            pin.previous.next = pin.next;
        } else {
            first = pin.next;
        }
        pin.previous = null;
        pin.next = null;
    }

    public synchronized void removeAll(Mapping mapping) {
        for (Pin pin = first; pin != null; ) {
            Pin next = pin.next;
            if (pin.mapping == mapping) remove(pin);
            pin = next;
        }
    }

    /** Marks every page under a write span: its stores leave no marks of their own. */
    public synchronized void markWritable() {
        for (Pin pin = first; pin != null; pin = pin.next) markIfWritable(pin);
    }

    /** Returns which of the 64 pages from {@code firstPage} are pinned, or pinned for writing. */
    public synchronized long among(Mapping mapping, int firstPage, boolean forWriting) {
        long pinned = 0;
        for (Pin pin = first; pin != null; pin = pin.next) {
            if (pin.mapping == mapping && (pin.writable || !forWriting)) {
                pinned |= Pages.within(firstPage, pin.fromPage, pin.toPage);
            }
        }
        return pinned;
    }

    private static void markIfWritable(Pin pin) {
        if (pin.writable) pin.mapping.mark(pin.fromPage, pin.toPage);
    }
}
