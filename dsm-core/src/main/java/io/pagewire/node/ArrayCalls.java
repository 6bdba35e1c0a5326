package io.pagewire.node;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.Placement;
import io.pagewire.array.PagedArray;
import io.pagewire.coherence.ArrayDirectory.Entry;
import io.pagewire.coherence.ArrayDirectory.Shape;
import io.pagewire.coherence.Region;
import io.pagewire.memory.ElementType;
import io.pagewire.wire.Name;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens arrays, each once on this node. */
final class ArrayCalls {
    private static final long MAX_RETRY_NS = 50_000_000;

    private record Opened(Entry entry, PagedArray array) {}

    private final Monitor monitor;
    private final Protocols protocols;
    private final Duration patience;
    private final Map<String, Opened> opened = new HashMap<>();

    ArrayCalls(Monitor monitor, Protocols protocols, Duration patience) {
        this.monitor = monitor;
        this.protocols = protocols;
        this.patience = patience;
    }

    /** Opens or creates an array. Without a placement, it takes the one that the array has. */
    PagedArray open(String name, ElementType type, long length, @Nullable Placement placement) {
        if (length < 0 || length > Region.MAX_BYTES >> type.shift()) {
            throw new IllegalArgumentException("the array \"" + name + "\" cannot be " + type.describe(length)
                    + ": its length must be from 0 to " + (Region.MAX_BYTES >> type.shift()) + ", which is 1 TiB");
        }
        monitor.enter();
        try {
            Entry entry = lookUp(name, new Shape(type, length, placement != null ? placement : Placement.FIRST_WRITER))
                    .orElseThrow();
            Shape shape = entry.shape();
            if (shape.type() != type || shape.length() != length) {
                throw mismatch(name, entry, "as " + type.describe(length));
            }
            if (placement != null && !placement.equals(shape.placement())) {
                throw mismatch(name, entry, "placed by " + placement);
            }
            return map(name, entry);
        } finally {
            monitor.exit();
        }
    }

    /** Opens an array that somebody else creates, perhaps a little later. */
    PagedArray find(String name, ElementType type) {
        monitor.enter();
        try {
            long startNs = monitor.scheduler().nanoTime();
            Optional<Entry> entry = lookUp(name, null);
            for (; entry.isEmpty(); entry = lookUp(name, null)) {
                long waitedNs = monitor.scheduler().nanoTime() - startNs;
                if (waitedNs > patience.toNanos()) {
                    throw new DsmException(
                            Reason.MISMATCH,
                            rank(),
                            "rank " + rank() + " opened the array \"" + name
                                    + "\" without a length, but no node made it within " + patience.toMillis() + " ms");
                }
                monitor.sleep(Math.min(MAX_RETRY_NS, MAX_RETRY_NS / 100 + waitedNs));
            }
            if (entry.get().shape().type() != type) throw mismatch(name, entry.get(), "as " + type + "[]");
            return map(name, entry.get());
        } finally {
            monitor.exit();
        }
    }

    /** Forgets the arrays, so that their memory lives only as long as the program keeps them. */
    void clear() {
        opened.clear();
    }

    private Optional<Entry> lookUp(String name, @Nullable Shape shape) {
        Opened known = opened.get(name);
        if (known != null) return Optional.of(known.entry);
        List<Optional<Entry>> answer = new ArrayList<>(1);
        // An array that is freed between the answer and this thread's turn is one whose name is free again.
        while (answer.isEmpty()
                || answer.get(0).filter(entry -> entry.region().isFreed()).isPresent()) {
            answer.clear();
            protocols.coherence.directory().open(Name.of(name), shape, answer::add);
            monitor.await(() -> !answer.isEmpty());
        }
        return answer.get(0);
    }

    private PagedArray map(String name, Entry entry) {
        Opened known = opened.get(name);
        if (known != null && known.entry.region() == entry.region()) return known.array;
        Shape shape = entry.shape();
        try {
            FaultHandler pager = new FaultHandler(monitor, protocols, name, shape.type(), entry.region());
            Opened mapped = new Opened(entry, PagedArray.of(name, shape.type(), shape.length(), pager));
            opened.put(name, mapped);
            entry.region().whenFreed(() -> opened.remove(name, mapped));
            return mapped.array;
        } catch (OutOfMemoryError e) {
            throw new DsmException(
                    Reason.MEMORY,
                    rank(),
                    "rank " + rank() + " cannot open the array \"" + name + "\": the system refuses to reserve "
                            + (shape.length() << shape.type().shift()) + " bytes of address space",
                    e);
        }
    }

    private DsmException mismatch(String name, Entry entry, String asked) {
        Shape shape = entry.shape();
        return new DsmException(
                Reason.MISMATCH,
                rank(),
                "rank " + rank() + " opened the array \"" + name + "\" " + asked + ", but rank " + entry.creator()
                        + " made it " + shape.type().describe(shape.length()) + ", placed by " + shape.placement());
    }

    private int rank() {
        return protocols.post.rank();
    }
}
