package io.pagewire.barrier;

import static io.pagewire.barrier.CollectiveTree.NONE;
import static io.pagewire.wire.Invariant.check;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.coherence.Coherence;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.Arrays;

/**
 * The barrier of all nodes, and the reductions that ride on it. Arrivals gather write notices and values up the {@link
 * CollectiveTree}; departures carry the notices and the result down.
 *
 * <p>Layout of an arrival: notices, the {@link Collective}, the values of the sender's subtree. Of a departure:
 * notices, the result.
 */
public final class Collectives {
    /** What this node, a child or the partner has brought to the current collective. */
    private static final class Arrival {
        final int rank;
        final Collective call = new Collective();
        final MessageWriter values = new MessageWriter();
        boolean present;

        Arrival(int rank) {
            this.rank = rank;
        }
    }

    private final Post post;
    private final Coherence coherence;
    private final CollectiveTree tree;
    private final Runnable onPublished = this::onPublished;
    private final MessageReader reader = new MessageReader();
    private final Arrival own;
    private final Arrival[] children;
    private final Arrival partner;
    private boolean gathered;
    private long entered;
    private long completed;
    private long result;

    public Collectives(Post post, Coherence coherence) {
        this.post = post;
        this.coherence = coherence;
        tree = new CollectiveTree(post.rank(), post.nodes());
        own = new Arrival(post.rank());
        children = Arrays.stream(tree.children).mapToObj(Arrival::new).toArray(Arrival[]::new);
        partner = new Arrival(tree.partner);
        post.on(MessageType.COLLECTIVE_ARRIVE, this::onArrive);
        post.on(MessageType.COLLECTIVE_DEPART, this::onDepart);
    }

    /** Returns how many collectives this node has entered. */
    public long entered() {
        return entered;
    }

    public boolean isComplete() {
        return completed == entered;
    }

    /** Returns the result of the reduction that was completed last. */
    public long result() {
        return result;
    }

    public Collective current() {
        return own.call;
    }

    public void enter(Collective.Kind kind, int operand, long value) {
        check(isComplete(), "a node is in one collective at a time");
        entered++;
        own.call.set(kind, operand);
        own.values.clear();
        if (own.call.hasValue()) own.values.putLong(value);
        coherence.releaser().publish(onPublished);
    }

    private void onPublished() {
        own.present = true;
        advance();
    }

    private void onArrive(int from, MessageReader in) {
        Arrival arrival = from == tree.partner ? partner : children[Arrays.binarySearch(tree.children, from)];
        check(!arrival.present, "no neighbour is two collectives ahead");
        coherence.notices().read(from, in);
        arrival.call.read(in);
        in.copyTo(arrival.values.clear(), in.remaining());
        arrival.present = true;
        advance();
    }

    private void advance() {
        if (!gathered) {
            if (!own.present) return;
            for (Arrival child : children) {
                if (!child.present) return;
            }
            gather();
        }
        if (tree.parent != NONE) return;
        if (tree.partner != NONE) {
            if (!partner.present) return;
            take(partner);
        }
        depart(own.call.hasValue() ? fold() : 0);
    }

    private void gather() {
        gathered = true;
        for (Arrival child : children) {
            take(child);
            own.values.putAll(child.values);
        }
        int to = tree.parent != NONE ? tree.parent : tree.partner;
        if (to == NONE) return;
        MessageWriter out = post.begin(MessageType.COLLECTIVE_ARRIVE);
        coherence.notices().write(to, out);
        own.call.write(out);
        post.send(to, out.putAll(own.values));
    }

    private void take(Arrival other) {
        other.present = false;
        if (!other.call.matches(own.call)) {
            throw new DsmException(
                    Reason.MISMATCH,
                    other.rank,
                    "the nodes disagree on their collective call number " + entered + ": rank " + own.rank + " is at "
                            + own.call + ", but rank " + other.rank + " is at " + other.call);
        }
    }

    /** Both roots fold all values from the left, so that rounding is the same everywhere and for every tree. */
    private long fold() {
        MessageWriter all = post.rank() == 0 ? own.values.putAll(partner.values) : partner.values.putAll(own.values);
        long folded = reader.wrap(all).getLong();
        while (reader.remaining() > 0) folded = own.call.combine(folded, reader.getLong());
        return folded;
    }

    private void onDepart(int from, MessageReader in) {
        coherence.notices().read(from, in);
        depart(own.call.hasValue() ? in.getLong() : 0);
    }

    private void depart(long value) {
        for (int child : tree.children) {
            MessageWriter out = post.begin(MessageType.COLLECTIVE_DEPART);
            coherence.notices().write(child, out);
            if (own.call.hasValue()) out.putLong(value);
            post.send(child, out);
        }
        result = value;
        own.present = false;
        gathered = false;
        completed++;
    }
}
