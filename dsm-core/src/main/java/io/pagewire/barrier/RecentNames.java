package io.pagewire.barrier;

import io.pagewire.wire.Name;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Records by name, of which only the recently used are kept once nobody waits on them. */
final class RecentNames<T> {
    static final int KEPT = 4096;

    private final Map<Name, T> records = new LinkedHashMap<>(16, 0.75f, true);
    private final Predicate<T> idle;

    RecentNames(Predicate<T> idle) {
        this.idle = idle;
    }

    @Nullable
    T get(Name name) {
        return records.get(name);
    }

    void put(Name name, T record) {
        for (Iterator<T> oldest = records.values().iterator(); records.size() >= KEPT && oldest.hasNext(); ) {
            if (idle.test(oldest.next())) oldest.remove();
        }
        records.put(name, record);
    }

    Collection<T> all() {
        return records.values();
    }
}
