package io.pagewire.lock;

import io.pagewire.Consistency;
import io.pagewire.thin.ThinLock;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Name;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Object2IntHashMap;
import org.jspecify.annotations.Nullable;

/** One lock as one node sees it. */
public final class LockState {
    static final int NOBODY = -1;

    final LockKind kind;
    final Name name;
    final int manager;

    // This node's threads.
    final List<Waiter> waiters = new ArrayList<>();

    @Nullable
    Object owner;

    int holds;

    /** The owner, if it has been granted the lock to itself and has yet to wake up. */
    @Nullable
    Waiter waking;

    private @Nullable Object2IntHashMap<Object> readHolds;
    private final ThinLock thin = new ThinLock();
    int watchers;

    // This node's place in the line of nodes that want the token.
    final Token token = new Token();
    boolean hasToken;
    boolean requested;
    boolean handingOff;
    int successor = NOBODY;

    /** Local grants since the token came, counted while another node waits. */
    int passes;

    /** Whether the successor wants to hear if it will have to wait. */
    boolean successorAsks;

    /** Whether this node has asked the same of its predecessor. */
    boolean probing;

    /** What to do once this node's writes are published. Made once, so that a hand-off allocates nothing. */
    @Nullable
    Runnable sendGrant;

    // Read leases.
    boolean hasLease;

    /** The node that waits for this one's lease. */
    int revoker = NOBODY;

    /** How many nodes have yet to answer this one's call for their leases. */
    int revoking;

    /** Whether those nodes will answer only when their readers are done. */
    boolean revokingPatiently;

    /** Whether a node has answered that it left while it held the read lock. */
    boolean readerLeft;

    // The manager's record.
    int tail;
    short @Nullable [] predecessors;

    // Its place in a row of numbered locks; the number is negative if it has none.
    final int row;
    final int number;

    /** Whether the token was asked for before any thread wanted it, and none has since. */
    boolean askedAhead;

    // Eviction.
    boolean inIdleQueue;
    boolean recentlyUsed;
    boolean evicted;

    LockState(LockKind kind, Name name, int manager, int rank) {
        this.kind = kind;
        this.name = name;
        this.manager = manager;
        Numbered numbered = kind.isTakenExclusively() ? Numbered.parse(name.toString()) : null;
        row = numbered == null ? 0 : numbered.row();
        number = numbered == null ? -1 : numbered.number();
        tail = manager;
        hasToken = manager == rank;
    }

    /** Returns whether this object has been dropped, so that the lock must be looked up again. */
    public boolean isEvicted() {
        return evicted;
    }

    /** Returns whether a node is known to have left while it held the lock. */
    public boolean isAbandoned() {
        return token.abandonedBy != NOBODY || readerLeft;
    }

    /** Returns the lock's consistency, to its holder. The first holder decides it. */
    public Consistency agreeOn(Consistency wanted) {
        if (token.consistency == null) token.consistency = wanted;
        return token.consistency;
    }

    /** Notes that the thread which holds the lock is running. */
    public void onHolderAwake() {
        waking = null;
    }

    /** Any thread may use this. */
    public ThinLock thin() {
        return thin;
    }

    /** Brings this record up to date, and keeps it so. Whoever finds a record does this first. */
    public LockState inflated() {
        Object holder = thin.close();
        if (holder != null) setHolds(holder, false, 1);
        recentlyUsed |= thin.takeUse();
        return this;
    }

    /** Counts the threads that wait for an atomic to change. Only the protocol can wake them. */
    public void addWatchers(int count) {
        watchers += count;
    }

    public boolean hasLease() {
        return hasLease;
    }

    /** Returns an atomic's value, to a thread that holds it in either mode. */
    public long value() {
        return token.value;
    }

    public void setValue(long value) {
        token.value = value;
    }

    /** Returns how many times the thread holds this lock in a mode. */
    public int holdsOf(Object thread, boolean shared) {
        if (shared) return readHolds == null ? 0 : readHolds.getValue(thread);
        return owner == thread ? holds : 0;
    }

    void setHolds(Object thread, boolean shared, int count) {
        if (!shared) {
            owner = count == 0 ? null : thread;
            holds = count;
            waking = null;
            return;
        }
        if (readHolds == null) readHolds = new Object2IntHashMap<>(0);
        if (count == 0) {
            readHolds.removeKey(thread);
        } else {
            readHolds.put(thread, count);
        }
    }

    void dropReaders() {
        readHolds = null;
    }

    boolean hasReaders() {
        return readHolds != null && !readHolds.isEmpty();
    }

    /** Returns whether the token is here and nothing is under way that will move it or needs it to stay. */
    boolean tokenAtRest() {
        return hasToken && !handingOff && revoking == 0;
    }

    /** Returns whether a thread here has the lock to itself, or waits to. Readers do not hold up the token. */
    boolean wantedExclusively() {
        for (int i = 0; i < waiters.size(); i++) {
            if (!waiters.get(i).shared) return true;
        }
        return owner != null;
    }

    boolean hasTryingWaiter() {
        for (int i = 0; i < waiters.size(); i++) {
            if (waiters.get(i).trying) return true;
        }
        return false;
    }

    boolean isIdle() {
        return owner == null
                && waiters.isEmpty()
                && !hasReaders()
                && !requested
                && successor == NOBODY
                && revoking == 0;
    }

    /** Layout: the kind, the name. Every message about a lock starts so. */
    MessageWriter write(MessageWriter out) {
        return out.putCode(kind).putName(name);
    }

    @Override
    public String toString() {
        return "the " + kind.noun() + " \"" + name + "\"";
    }
}
