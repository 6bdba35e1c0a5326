package io.pagewire.lock;

import io.pagewire.lock.Token.Sleeper;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.Post;
import java.util.Iterator;
import org.agrona.collections.LongHashSet;

/**
 * Conditions. Their queues travel in the lock's token, so they change only under the lock and no signal can be lost.
 * Every method but {@link #isAsleep} needs the lock to be held.
 */
public final class Conditions {
    private final Post post;
    private final LongHashSet asleep = new LongHashSet();
    private long lastId;

    public Conditions(Post post) {
        this.post = post;
        post.on(MessageType.CONDITION_SIGNAL, this::onSignal);
    }

    /** Joins a condition's queue, and returns the sleeper's number on this node. */
    public long enqueue(LockState lock, String condition) {
        lock.token.sleepers.add(new Sleeper(condition, post.rank(), ++lastId));
        asleep.add(lastId);
        return lastId;
    }

    public boolean isAsleep(long id) {
        return asleep.contains(id);
    }

    /** Leaves the queue, and returns whether a signal had already taken the sleeper out of it. */
    public boolean withdraw(LockState lock, long id) {
        asleep.remove(id);
        return !lock.token.sleepers.removeIf(sleeper -> sleeper.node() == post.rank() && sleeper.id() == id);
    }

    public void signal(LockState lock, String condition, boolean all) {
        for (Iterator<Sleeper> sleepers = lock.token.sleepers.iterator(); sleepers.hasNext(); ) {
            Sleeper sleeper = sleepers.next();
            if (!sleeper.condition().equals(condition)) continue;
            sleepers.remove();
            post.send(sleeper.node(), post.begin(MessageType.CONDITION_SIGNAL).putVar(sleeper.id()));
            if (!all) return;
        }
    }

    private void onSignal(int from, MessageReader in) {
        asleep.remove(in.getVar());
    }
}
