package io.pagewire.net.reliable;

import java.util.ArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Buffers that wait to be used again, the latest first. What a burst leaves behind is given back. */
final class Spares<T> {
    private final Supplier<T> maker;
    private final Consumer<T> disposer;
    private final int alwaysKept;
    private final ArrayList<T> spare = new ArrayList<>();
    private int fewestSpare;

    Spares(Supplier<T> maker, Consumer<T> disposer, int alwaysKept) {
        this.maker = maker;
        this.disposer = disposer;
        this.alwaysKept = alwaysKept;
    }

    T take() {
        if (spare.isEmpty()) return maker.get();
        T taken = spare.remove(spare.size() - 1);
        fewestSpare = Math.min(fewestSpare, spare.size());
        return taken;
    }

    void give(T buffer) {
        spare.add(buffer);
    }

    int size() {
        return spare.size();
    }

    boolean hasSurplus() {
        return spare.size() > alwaysKept;
    }

    /** Drops those that nobody needed since the last trim. */
    void trim() {
        int kept = Math.max(alwaysKept, spare.size() - fewestSpare);
        if (kept < spare.size()) {
            while (spare.size() > kept) disposer.accept(spare.remove(spare.size() - 1));
            if (kept == alwaysKept) spare.trimToSize();
        }
        fewestSpare = spare.size();
    }
}
