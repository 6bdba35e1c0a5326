package io.pagewire.apps.bench;

import io.pagewire.Consistency;
import java.util.Locale;

/** One cluster that a kernel is measured on. */
public record Setup(int nodes, int threads, Consistency consistency) {
    /** Returns the consistency as users type it. */
    public String consistencyName() {
        return consistency.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public String toString() {
        return nodes + (nodes == 1 ? " node" : " nodes") + (threads == 1 ? "" : " of " + threads + " threads") + ", "
                + consistencyName();
    }
}
