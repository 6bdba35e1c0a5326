package io.pagewire.wire;

import io.pagewire.net.Transport;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Sends this node's messages, and hands those that arrive to their handlers. A message to the node itself waits in a
 * queue, so handlers never nest and need no special case for it.
 */
public final class Post {
    private static final MessageType[] TYPES = MessageType.values();

    /** Takes one type of message, positioned after its type. */
    @FunctionalInterface
    public interface Handler {
        void onMessage(int from, MessageReader in);
    }

    private final int rank;
    private final int nodes;
    private final Transport transport;
    private final Map<MessageType, Handler> handlers = new EnumMap<>(MessageType.class);
    private final MessageWriter draft = new MessageWriter();
    private final MessageReader reader = new MessageReader();
    private final MessageQueue toSelf = new MessageQueue();
    private final BitSet addressed;
    private long handled;
    private long urgent;

    public Post(int rank, int nodes, Transport transport) {
        this.rank = rank;
        this.nodes = nodes;
        this.transport = transport;
        this.addressed = new BitSet(nodes);
    }

    public int rank() {
        return rank;
    }

    public int nodes() {
        return nodes;
    }

    public void on(MessageType type, Handler handler) {
        handlers.put(type, handler);
    }

    /** Starts a message in the one shared draft, which must be sent before another is begun. */
    public MessageWriter begin(MessageType type) {
        return draft.clear().putCode(type);
    }

    public void send(int to, MessageWriter message) {
        if (to == rank) {
            toSelf.add(message.buffer(), 0, message.length());
        } else {
            addressed.set(to);
            transport.send(to, message.buffer(), 0, message.length());
        }
    }

    /**
     * Sends another node a message with this head and {@linkplain Transport#isClaimable a claimable} length. Returns
     * the whole message, whose rest the caller writes at once.
     */
    public DirectBuffer claim(int to, MessageWriter head, int length) {
        addressed.set(to);
        MutableDirectBuffer message = transport.claim(to, length);
        message.putBytes(0, head.buffer(), 0, head.length());
        return message;
    }

    /** Sends one message to several other nodes, over this node's link once if that is possible. */
    public void send(BitSet audience, MessageWriter message) {
        addressed.or(audience);
        transport.multicast(audience, message.buffer(), 0, message.length());
    }

    /** Returns whether a message to this many nodes would cross the link once. */
    public boolean multicastsTo(int count) {
        return transport.multicastsTo(count);
    }

    public long unacknowledgedBytes() {
        return transport.unacknowledgedBytes();
    }

    public void sendToAll(MessageWriter message) {
        sendToOthers(message);
        send(rank, message);
    }

    public void sendToOthers(MessageWriter message) {
        for (int to = 0; to < nodes; to++) {
            if (to != rank) send(to, message);
        }
    }

    /** Returns whether anything was sent to the node since this was last asked. */
    public boolean takeAddressed(int node) {
        boolean was = addressed.get(node);
        addressed.clear(node);
        return was;
    }

    public void deliver(int from, DirectBuffer buffer, int offset, int length) {
        dispatch(from, reader.wrap(buffer, offset, length));
    }

    public boolean hasOwnMessages() {
        return !toSelf.isEmpty();
    }

    public void deliverOwnMessages() {
        for (; !toSelf.isEmpty(); toSelf.remove()) dispatch(rank, toSelf.peek());
    }

    public static MessageType readType(MessageReader in) {
        return Codes.read(in, TYPES);
    }

    /** Returns how many messages have been handled, this node's own among them. */
    public long handled() {
        return handled;
    }

    /** Returns how many of those could not have waited for this node's next collective. */
    public long urgent() {
        return urgent;
    }

    private void dispatch(int from, MessageReader in) {
        handled++;
        MessageType type = readType(in);
        if (!type.canWait()) urgent++;
        Handler handler = handlers.get(type);
        if (handler == null) throw new MalformedMessageException("rank " + from + " sent an unexpected " + type);
        handler.onMessage(from, in);
    }
}
