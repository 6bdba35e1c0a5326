package io.pagewire.barrier;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.coherence.Notices;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Name;
import io.pagewire.wire.Post;
import java.util.BitSet;

/**
 * Counts the arrivals at the named barriers that this node manages.
 *
 * <p>Layout of a departure: the name, how many of the receiver's threads may go, notices.
 */
public final class BarrierManager {
    private static final class Meeting {
        final Name name;
        final int parties;
        final int definedBy;
        final int[] threadsOf;
        final BitSet waitingNodes = new BitSet();
        final BitSet lastNodes = new BitSet();
        int waiting;
        int stalledTicks;
        int brokenBy = DsmException.NO_RANK;

        Meeting(Name name, int parties, int definedBy, int nodes) {
            this.name = name;
            this.parties = parties;
            this.definedBy = definedBy;
            threadsOf = new int[nodes];
        }
    }

    private final Post post;
    private final Notices notices;
    private final RecentNames<Meeting> meetings = new RecentNames<>(meeting -> meeting.waiting == 0);

    public BarrierManager(Post post, Notices notices) {
        this.post = post;
        this.notices = notices;
        post.on(MessageType.BARRIER_ARRIVE, this::onArrive);
    }

    /**
     * Breaks the barriers that wait for a node which has left. Any thread may yet make up the number, so this cannot be
     * certain, and is concluded only after nobody has arrived for a number of ticks.
     */
    public void onTick(BitSet left, int patienceTicks) {
        for (Meeting meeting : meetings.all()) {
            int missed = meeting.waiting == 0 ? DsmException.NO_RANK : missedNode(meeting, left);
            if (missed != DsmException.NO_RANK && ++meeting.stalledTicks > patienceTicks) {
                meeting.brokenBy = missed;
                dismiss(meeting);
            }
        }
    }

    /**
     * Returns a node that has left and takes part this time, or did last time, or the first time is all that is
     * missing.
     */
    private int missedNode(Meeting meeting, BitSet left) {
        if (meeting.waitingNodes.intersects(left)) {
            return meeting.waitingNodes.stream().filter(left::get).findFirst().orElseThrow();
        }
        BitSet missing = (BitSet) meeting.lastNodes.clone();
        boolean firstTime = missing.isEmpty();
        if (firstTime) missing.set(0, post.nodes());
        missing.andNot(meeting.waitingNodes);
        int missingNodes = missing.cardinality();
        missing.and(left);
        return firstTime && missing.cardinality() < missingNodes ? DsmException.NO_RANK : missing.nextSetBit(0);
    }

    private void onArrive(int from, MessageReader in) {
        Name name = in.getName();
        int parties = (int) in.getVar();
        notices.read(from, in);
        Meeting meeting = meetings.get(name);
        if (meeting == null) {
            meeting = new Meeting(name.copy(), parties, from, post.nodes());
            meetings.put(meeting.name, meeting);
        }
        if (parties != meeting.parties) {
            throw new DsmException(
                    Reason.MISMATCH,
                    from,
                    "rank " + from + " opened the barrier \"" + name + "\" for " + parties + " parties, but rank "
                            + meeting.definedBy + " for " + meeting.parties);
        }
        meeting.threadsOf[from]++;
        meeting.waitingNodes.set(from);
        meeting.stalledTicks = 0;
        if (++meeting.waiting == parties || meeting.brokenBy != DsmException.NO_RANK) dismiss(meeting);
    }

    private void dismiss(Meeting meeting) {
        BitSet nodes = meeting.waitingNodes;
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            MessageWriter out;
            if (meeting.brokenBy == DsmException.NO_RANK) {
                out = post.begin(MessageType.BARRIER_DEPART)
                        .putName(meeting.name)
                        .putVar(meeting.threadsOf[node]);
                notices.write(node, out);
            } else {
                out = post.begin(MessageType.BARRIER_BROKEN)
                        .putName(meeting.name)
                        .putVar(meeting.brokenBy);
            }
            post.send(node, out);
            meeting.threadsOf[node] = 0;
        }
        meeting.lastNodes.clear();
        meeting.lastNodes.or(nodes);
        nodes.clear();
        meeting.waiting = 0;
    }
}
