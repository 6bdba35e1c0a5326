package io.pagewire.barrier;

import static io.pagewire.barrier.CollectiveTree.NONE;
import static io.pagewire.wire.Invariant.check;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.coherence.Coherence;
import io.pagewire.memory.ElementType;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.Arrays;

/**
 * The barrier of all nodes, and the reductions and broadcasts that ride on it. Arrivals gather write notices and values
 * up the {@link CollectiveTree}; departures carry the notices and the result down.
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
    private final MessageWriter result = new MessageWriter();
    private final Arrival own;
    private final Arrival[] children;
    private final Arrival partner;
    private boolean gathered;
    private long arrivalInterval;
    private long entered;
    private long completed;
    private int width;

    public Collectives(Post post, Coherence coherence, boolean deep) {
        this.post = post;
        this.coherence = coherence;
        tree = new CollectiveTree(post.rank(), post.nodes(), deep ? CollectiveTree.FAN_OUT : post.nodes());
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

    /** Returns the values of the collective that was completed last. */
    public MessageReader result() {
        return reader.wrap(result);
    }

    public Collective current() {
        return own.call;
    }

    public void enter(Collective.Kind kind, ElementType type, int operand, int length, MessageWriter values) {
        check(isComplete(), "a node is in one collective at a time");
        entered++;
        own.call.set(kind, type, operand, length);
        width = values.length();
        own.values.clear();
        if (own.call.takesValuesOf(post.rank())) own.values.putAll(values);
        coherence.releaser().publishForBarrier(onPublished);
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
        fold();
        depart();
    }

    private void gather() {
        gathered = true;
        arrivalInterval = coherence.notices().ownTime();
        for (Arrival child : children) {
            take(child);
            own.values.putAll(child.values);
        }
        if (own.call.isAssociative()) own.call.fold(own.values, width);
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
    private void fold() {
        boolean first = post.rank() == 0;
        result.clear().putAll(first ? own.values : partner.values).putAll(first ? partner.values : own.values);
        own.call.fold(result, width);
    }

    private void onDepart(int from, MessageReader in) {
        coherence.notices().read(from, in);
        in.copyTo(result.clear(), in.remaining());
        depart();
    }

    private void depart() {
        for (int child : tree.children) {
            MessageWriter out = post.begin(MessageType.COLLECTIVE_DEPART);
            coherence.notices().write(child, out);
            post.send(child, out.putAll(result));
        }
        own.present = false;
        gathered = false;
        coherence.notices().onToldToAll(arrivalInterval);
        completed++;
    }
}
