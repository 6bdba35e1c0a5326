package io.pagewire.coherence;

import io.pagewire.array.ElementType;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.Name;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Maps the names of arrays to their regions. Rank 0 keeps the list, and the first node to ask defines an array. */
public final class ArrayDirectory {
    private static final ElementType[] TYPES = ElementType.values();

    /** An array, as the node that first opened it described it. */
    public record Entry(long key, ElementType type, long length, int creator) {}

    private final Post post;
    private final Map<Name, Entry> entries = new HashMap<>();
    private final ArrayDeque<Consumer<Entry>> askers = new ArrayDeque<>();
    private long lastSerial;

    ArrayDirectory(Post post) {
        this.post = post;
        post.on(MessageType.OPEN_ARRAY, this::onOpen);
        post.on(MessageType.ARRAY_OPENED, this::onOpened);
    }

    /** Finds or creates an array. The answer may describe another type or length. */
    public void open(Name name, ElementType type, long length, Consumer<Entry> answer) {
        askers.add(answer);
        post.send(
                0,
                post.begin(MessageType.OPEN_ARRAY).putName(name).putCode(type).putVar(length));
    }

    private void onOpen(int from, MessageReader in) {
        Name name = in.getName();
        ElementType type = Codes.read(in, TYPES);
        long length = in.getVar();
        Entry entry = entries.get(name);
        if (entry == null) {
            entry = new Entry(Region.key(++lastSerial, type.shift(), length), type, length, from);
            entries.put(name.copy(), entry);
        }
        post.send(
                from,
                post.begin(MessageType.ARRAY_OPENED)
                        .putLong(entry.key)
                        .putCode(entry.type)
                        .putVar(entry.length)
                        .putVar(entry.creator));
    }

    private void onOpened(int from, MessageReader in) {
        askers.remove().accept(new Entry(in.getLong(), Codes.read(in, TYPES), in.getVar(), in.getIndex(post.nodes())));
    }
}
