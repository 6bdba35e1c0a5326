package io.pagewire.lock;

import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.Name;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The locks that this node has a record of, and the order in which the idle ones are given up. */
final class LockTable {
    private static final LockKind[] KINDS = LockKind.values();

    /** Takes a message about one lock, positioned after the lock's name. */
    @FunctionalInterface
    interface Handler {
        void onMessage(LockState lock, int from, MessageReader in);
    }

    private final Post post;
    private final int maxIdle;
    private final Consumer<LockState> afterChange;
    private final Map<LockKind, Map<Name, LockState>> byKind = new EnumMap<>(LockKind.class);
    private final ArrayDeque<LockState> idle = new ArrayDeque<>();

    LockTable(Post post, int maxIdle, Consumer<LockState> afterChange) {
        this.post = post;
        this.maxIdle = maxIdle;
        this.afterChange = afterChange;
    }

    LockState find(LockKind kind, Name name) {
        Map<Name, LockState> locks = locksOf(kind);
        LockState lock = locks.get(name);
        if (lock == null) {
            lock = new LockState(kind, name.copy(), name.manager(post.nodes()), post.rank());
            locks.put(lock.name, lock);
        }
        return lock.inflated();
    }

    void on(MessageType type, Handler handler) {
        post.on(type, (from, in) -> {
            LockState lock = find(Codes.read(in, KINDS), in.getName());
            handler.onMessage(lock, from, in);
            changed(lock);
        });
    }

    /** Has the lock take every step that is now possible. */
    void changed(LockState lock) {
        afterChange.accept(lock);
    }

    List<LockState> all() {
        List<LockState> all = new ArrayList<>();
        byKind.values().forEach(locks -> all.addAll(locks.values()));
        return all;
    }

    void noteIdle(LockState lock) {
        if (lock.inIdleQueue || lock.evicted) return;
        lock.inIdleQueue = true;
        idle.add(lock);
    }

    boolean hasSurplus() {
        return idle.size() > maxIdle;
    }

    /** Returns an idle lock that has not been used for longest, or nearly, if there are too many. */
    @Nullable
    LockState takeSurplus() {
        while (hasSurplus()) {
            LockState lock = idle.remove().inflated();
            lock.inIdleQueue = false;
            if (!lock.isIdle()) continue;
            if (!lock.recentlyUsed) return lock;
            lock.recentlyUsed = false;
            noteIdle(lock);
        }
        return null;
    }

    void evict(LockState lock) {
        lock.evicted = true;
        lock.hasLease = false;
        locksOf(lock.kind).remove(lock.name);
    }

    private Map<Name, LockState> locksOf(LockKind kind) {
        return byKind.computeIfAbsent(kind, unused -> new HashMap<>());
    }
}
