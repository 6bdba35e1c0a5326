package io.pagewire.barrier;

import io.pagewire.DsmException;
import io.pagewire.coherence.Coherence;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Name;
import io.pagewire.wire.Post;
import java.util.Objects;

/**
 * Named barriers as their waiters see them. Each arrival goes to the name's {@link BarrierManager}.
 *
 * <p>Layout of an arrival: the name, the parties, notices.
 */
public final class ThreadBarriers {
    /** One barrier on this node. Its threads take tickets, and are let go in that order. */
    public final class Gate {
        private final Name name;
        private final int parties;
        private final Runnable sendArrival = this::sendArrival;
        private long arrived;
        private long departed;
        private int brokenBy = DsmException.NO_RANK;

        private Gate(Name name, int parties) {
            this.name = name;
            this.parties = parties;
        }

        public int parties() {
            return parties;
        }

        /** Returns the caller's ticket. */
        public long arrive() {
            coherence.releaser().publishForBarrier(sendArrival);
            return arrived++;
        }

        public boolean isOpenFor(long ticket) {
            return ticket < departed;
        }

        /** Returns the node whose leaving broke the barrier, or {@link DsmException#NO_RANK}. */
        public int brokenBy() {
            return brokenBy;
        }

        private void sendArrival() {
            int manager = name.manager(post.nodes());
            MessageWriter out =
                    post.begin(MessageType.BARRIER_ARRIVE).putName(name).putVar(parties);
            coherence.notices().write(manager, out);
            post.send(manager, out);
        }
    }

    private final Post post;
    private final Coherence coherence;
    private final RecentNames<Gate> gates = new RecentNames<>(gate -> gate.arrived == gate.departed);

    public ThreadBarriers(Post post, Coherence coherence) {
        this.post = post;
        this.coherence = coherence;
        post.on(MessageType.BARRIER_DEPART, this::onDepart);
        post.on(MessageType.BARRIER_BROKEN, this::onBroken);
    }

    /** Returns the barrier with this name, which may exist already with other parties. */
    public Gate open(Name name, int parties) {
        Gate gate = gates.get(name);
        if (gate == null) {
            gate = new Gate(name, parties);
            gates.put(name, gate);
        }
        return gate;
    }

    private void onDepart(int from, MessageReader in) {
        readGate(in).departed += in.getVar();
        coherence.notices().read(from, in);
    }

    private void onBroken(int from, MessageReader in) {
        readGate(in).brokenBy = in.getIndex(post.nodes());
    }

    private Gate readGate(MessageReader in) {
        return Objects.requireNonNull(gates.get(in.getName()));
    }
}
