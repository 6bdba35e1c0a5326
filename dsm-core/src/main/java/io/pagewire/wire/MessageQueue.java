package io.pagewire.wire;

import org.agrona.DirectBuffer;

/** Copies of messages, first in, first out. The first may be read while others are added. */
public final class MessageQueue {
    private final MessageWriter store = new MessageWriter();
    private final MessageReader reader = new MessageReader();
    private int head;
    private int second;

    public boolean isEmpty() {
        return head == store.length();
    }

    public int bytes() {
        return store.length() - head;
    }

    public void add(DirectBuffer buffer, int offset, int length) {
        store.putVar(length).putBytes(buffer, offset, length);
    }

    /** Returns the first message, from its start. */
    public MessageReader peek() {
        int length = reader.wrap(store.buffer(), head, store.length() - head).getCount();
        int start = head + reader.position();
        second = start + length;
        return reader.wrap(store.buffer(), start, length);
    }

    /** Removes the message that {@link #peek} returned. */
    public void remove() {
        head = second;
        if (isEmpty()) {
            store.clear();
            head = 0;
        } else if (head > store.length() / 2) {
            store.dropFirst(head);
            head = 0;
        }
    }
}
