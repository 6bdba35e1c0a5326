package io.pagewire.lock;

import io.pagewire.Consistency;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** What travels with a lock. It is current only on the node that has the token. */
final class Token {
    private static final Consistency[] CONSISTENCIES = Consistency.values();

    /** A thread that waits on a condition. */
    record Sleeper(String condition, int node, long id) {}

    /** An atomic's value. It is also current on every node that has a lease. */
    long value;

    /** What the first holder asked of the lock, which all must. */
    @Nullable
    Consistency consistency;

    /** The node that left while it held the lock. */
    int abandonedBy = LockState.NOBODY;

    /** The nodes that may hold a read lease. */
    final IntArrayList readers = new IntArrayList(new int[0], 0, IntArrayList.DEFAULT_NULL_VALUE);

    /** The waiters of all the lock's conditions, oldest first. */
    final List<Sleeper> sleepers = new ArrayList<>();

    /** Returns whether a new token would do as well. */
    boolean isBlank() {
        return value == 0 && abandonedBy == LockState.NOBODY && readers.isEmpty() && sleepers.isEmpty();
    }

    void write(MessageWriter out) {
        out.putVar(consistency == null ? 0 : Codes.of(consistency) + 1L);
        out.putLong(value).putVar(abandonedBy + 1L).putVar(readers.size());
        for (int i = 0; i < readers.size(); i++) out.putVar(readers.getInt(i));
        out.putVar(sleepers.size());
        for (int i = 0; i < sleepers.size(); i++) {
            Sleeper sleeper = sleepers.get(i);
            out.putText(sleeper.condition).putVar(sleeper.node).putVar(sleeper.id);
        }
    }

    void read(MessageReader in, int nodes) {
        int code = in.getIndex(CONSISTENCIES.length + 1);
        consistency = code == 0 ? null : CONSISTENCIES[code - 1];
        value = in.getLong();
        abandonedBy = in.getIndex(nodes + 1) - 1;
        readers.clear();
        for (int left = in.getCount(); left > 0; left--) readers.addInt(in.getIndex(nodes));
        sleepers.clear();
        for (int left = in.getCount(); left > 0; left--) {
            sleepers.add(new Sleeper(in.getText(), in.getIndex(nodes), in.getVar()));
        }
    }
}
