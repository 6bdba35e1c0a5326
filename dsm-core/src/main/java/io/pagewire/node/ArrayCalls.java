package io.pagewire.node;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.array.ElementType;
import io.pagewire.array.PagedArray;
import io.pagewire.coherence.ArrayDirectory.Entry;
import io.pagewire.coherence.Region;
import io.pagewire.wire.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens arrays, each once on this node. */
final class ArrayCalls {
    private record Opened(Entry entry, PagedArray array) {}

    private final Monitor monitor;
    private final Protocols protocols;
    private final Map<String, Opened> opened = new HashMap<>();

    ArrayCalls(Monitor monitor, Protocols protocols) {
        this.monitor = monitor;
        this.protocols = protocols;
    }

    PagedArray open(String name, ElementType type, long length) {
        if (length < 0 || length > Region.MAX_BYTES >> type.shift()) {
            throw new IllegalArgumentException("the array \"" + name + "\" cannot be " + type.describe(length)
                    + ": its length must be from 0 to " + (Region.MAX_BYTES >> type.shift()) + ", which is 1 TiB");
        }
        monitor.enter();
        try {
            Opened known = opened.get(name);
            Entry entry = known != null ? known.entry : ask(Name.of(name), type, length);
            if (entry.type() != type || entry.length() != length) {
                throw new DsmException(
                        Reason.MISMATCH,
                        rank(),
                        "rank " + rank() + " opened the array \"" + name + "\" as " + type.describe(length)
                                + ", but rank " + entry.creator() + " made it "
                                + entry.type().describe(entry.length()));
            }
            return opened.computeIfAbsent(name, unused -> new Opened(entry, map(name, entry))).array;
        } finally {
            monitor.exit();
        }
    }

    /** Forgets the arrays, so that their memory lives only as long as the program keeps them. */
    void clear() {
        opened.clear();
    }

    private Entry ask(Name name, ElementType type, long length) {
        List<Entry> answer = new ArrayList<>(1);
        protocols.coherence.directory().open(name, type, length, answer::add);
        monitor.await(() -> !answer.isEmpty());
        return answer.get(0);
    }

    private PagedArray map(String name, Entry entry) {
        try {
            Region region = protocols.coherence.region(entry.key());
            return PagedArray.of(
                    name, entry.type(), entry.length(), new FaultHandler(monitor, protocols.coherence, region));
        } catch (OutOfMemoryError e) {
            throw new DsmException(
                    Reason.MEMORY,
                    rank(),
                    "rank " + rank() + " cannot open the array \"" + name + "\": the system refuses to reserve "
                            + (entry.length() << entry.type().shift()) + " bytes of address space",
                    e);
        }
    }

    private int rank() {
        return protocols.post.rank();
    }
}
