package io.pagewire.lock;

import io.pagewire.lock.Token.Sleeper;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.Post;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Conditions. Their queues travel in the lock's token, so they change only under the lock and no signal can be lost.
 * The public methods need the lock to be held.
 */
public final class Conditions {
    /** A thread of this node that waits on a condition; true once a signal has reached it. */
    public static final class Sleep implements BooleanSupplier {
        /** Only its name counts: this record of the lock may be evicted meanwhile. */
        final LockState lock;

        final Sleeper sleeper;
        private boolean signalled;

        private Sleep(LockState lock, Sleeper sleeper) {
            this.lock = lock;
            this.sleeper = sleeper;
        }

        @Override
        public boolean getAsBoolean() {
            return signalled;
        }
    }

    private final Post post;
    private final Long2ObjectHashMap<Sleep> sleeps = new Long2ObjectHashMap<>();
    private long lastId;

    Conditions(Post post) {
        this.post = post;
        post.on(MessageType.CONDITION_SIGNAL, this::onSignal);
    }

    /** Joins a condition's queue. */
    public Sleep enqueue(LockState lock, String condition) {
        Sleep sleep = new Sleep(lock, new Sleeper(condition, post.rank(), ++lastId));
        lock.token.sleepers.add(sleep.sleeper);
        sleeps.put(lastId, sleep);
        return sleep;
    }

    /** Leaves the queue, and returns whether a signal had already taken the sleeper out of it. */
    public boolean withdraw(LockState lock, Sleep sleep) {
        sleeps.remove(sleep.sleeper.id());
        return !lock.token.sleepers.remove(sleep.sleeper);
    }

    public void signal(LockState lock, String condition, boolean all) {
        for (Iterator<Sleeper> sleepers = lock.token.sleepers.iterator(); sleepers.hasNext(); ) {
            Sleeper sleeper = sleepers.next();
            if (!sleeper.condition().equals(condition)) continue;
            sleepers.remove();
            wake(sleeper);
            if (!all) return;
        }
    }

    /** Wakes the sleepers on all of a lock's conditions. */
    void wakeAll(LockState lock) {
        lock.token.sleepers.forEach(this::wake);
        lock.token.sleepers.clear();
    }

    List<Sleep> unfinished() {
        return new ArrayList<>(sleeps.values());
    }

    private void wake(Sleeper sleeper) {
        post.send(sleeper.node(), post.begin(MessageType.CONDITION_SIGNAL).putVar(sleeper.id()));
    }

    private void onSignal(int from, MessageReader in) {
        Sleep sleep = sleeps.get(in.getVar());
        if (sleep != null) sleep.signalled = true;
    }
}
