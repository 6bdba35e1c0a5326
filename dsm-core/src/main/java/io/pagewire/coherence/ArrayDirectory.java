package io.pagewire.coherence;

import io.pagewire.Placement;
import io.pagewire.memory.ElementType;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Name;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Maps the names of arrays to their regions. Rank 0 keeps the list, and the first node to ask defines an array. */
public final class ArrayDirectory {
    private static final ElementType[] TYPES = ElementType.values();
    private static final List<Placement> SPREADS = List.of(Placement.FIRST_WRITER, Placement.BLOCK, Placement.CYCLIC);

    /** What a node asks an array to be. */
    public record Shape(ElementType type, long length, Placement placement) {
        void write(MessageWriter out) {
            out.putCode(type).putVar(length);
            out.putVar(placement.rank() < 0 ? SPREADS.indexOf(placement) : SPREADS.size() + placement.rank());
        }

        static Shape read(MessageReader in) {
            ElementType type = Codes.read(in, TYPES);
            long length = in.getVar();
            int code = in.getIndex(Integer.MAX_VALUE);
            return new Shape(
                    type, length, code < SPREADS.size() ? SPREADS.get(code) : Placement.node(code - SPREADS.size()));
        }
    }

    /** An array, as the node that first opened it described it. */
    public record Entry(Region region, Shape shape, int creator) {}

    private record Listing(long key, Shape shape, int creator) {}

    private final Post post;
    private final PageTable table;
    private final Map<Name, Listing> listings = new HashMap<>();
    private final Map<Long, Name> names = new HashMap<>();
    private final ArrayDeque<Consumer<Optional<Entry>>> askers = new ArrayDeque<>();
    private long lastSerial;

    ArrayDirectory(Post post, PageTable table) {
        this.post = post;
        this.table = table;
        post.on(MessageType.OPEN_ARRAY, this::onOpen);
        post.on(MessageType.ARRAY_OPENED, this::onOpened);
    }

    /** Finds an array or, if given a shape, creates it. The answer may have another shape. Layout: name, any shape. */
    public void open(Name name, @Nullable Shape shape, Consumer<Optional<Entry>> answer) {
        askers.add(answer);
        MessageWriter out = post.begin(MessageType.OPEN_ARRAY).putName(name);
        if (shape != null) shape.write(out);
        post.send(0, out);
    }

    void remove(long key) {
        listings.remove(names.remove(key));
    }

    /** Layout of the answer: nothing; or the region's key, the creator, the shape. */
    private void onOpen(int from, MessageReader in) {
        Name name = in.getName();
        Listing listing = listings.get(name);
        if (listing == null && in.remaining() > 0) {
            Shape shape = Shape.read(in);
            listing = new Listing(Region.key(++lastSerial, shape.type.shift(), shape.length), shape, from);
            Name kept = name.copy();
            listings.put(kept, listing);
            names.put(listing.key, kept);
        }
        MessageWriter out = post.begin(MessageType.ARRAY_OPENED);
        if (listing != null) listing.shape.write(out.putLong(listing.key).putVar(listing.creator));
        post.send(from, out);
    }

    private void onOpened(int from, MessageReader in) {
        Entry entry = null;
        if (in.remaining() > 0) {
            Region region = table.region(in.getLong());
            int creator = in.getIndex(post.nodes());
            entry = new Entry(region, Shape.read(in), creator);
            region.setPlacement(entry.shape.placement);
        }
        askers.remove().accept(Optional.ofNullable(entry));
    }
}
