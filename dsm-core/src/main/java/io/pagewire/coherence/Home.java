package io.pagewire.coherence;

import io.pagewire.memory.Diff;
import io.pagewire.wire.MessageQueue;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * This node as the home of its pages: it merges diffs and lets fetches through, each after the diffs that it follows.
 *
 * <p>A lock can outrun its diffs, so a message may arrive before one that it follows. It is then parked, with all later
 * ones from its sender. Parking copies it, so that it holds no flow-control credit which the missing diff might need.
 */
final class Home {
    /** Diffs that came inside a write notice, ahead of some that they follow. */
    private record Carried(int writer, long interval, MessageWriter diffs) {}

    private final PageTable table;
    private final Dependencies dependencies;
    private final PageServer server;
    private final VectorTime applied;
    private final VectorTime follows = new VectorTime();
    private final Int2ObjectHashMap<MessageQueue> parked = new Int2ObjectHashMap<>();
    private final BitSet sendersWithParked = new BitSet();
    private final List<Carried> parkedCarried = new ArrayList<>();
    private final MessageReader carriedReader = new MessageReader();

    /** Takes the vector in which it records each writer's last interval that has been applied here. */
    Home(Post post, PageTable table, Dependencies dependencies, PageServer server, VectorTime applied) {
        this.table = table;
        this.dependencies = dependencies;
        this.server = server;
        this.applied = applied;
        post.on(MessageType.DIFFS, this::onMessage);
        post.on(MessageType.FETCH, this::onMessage);
    }

    /** Returns whether every diff that this node has had notice of has been applied to its own pages. */
    boolean isCurrent() {
        return applied.covers(dependencies.ofOwnPages());
    }

    /** Takes diffs from a write notice. The same ones may come again, by another road. */
    void onCarried(int writer, long interval, DirectBuffer buffer, int offset, int length) {
        if (tryCarried(writer, interval, carriedReader.wrap(buffer, offset, length))) {
            retryParked();
        } else {
            parkedCarried.add(new Carried(writer, interval, new MessageWriter().putBytes(buffer, offset, length)));
        }
    }

    private void onMessage(int from, MessageReader in) {
        in.seek(0);
        if (!sendersWithParked.get(from) && tryMessage(from, in)) {
            retryParked();
        } else {
            parked.computeIfAbsent(from, unused -> new MessageQueue())
                    .add(in.buffer(), 0, in.buffer().capacity());
            sendersWithParked.set(from);
        }
    }

    private void retryParked() {
        boolean progress = true;
        while (progress) {
            progress = !parkedCarried.isEmpty() && retryCarried();
            for (int from = sendersWithParked.nextSetBit(0); from >= 0; from = sendersWithParked.nextSetBit(from + 1)) {
                progress |= retryFrom(from);
            }
        }
    }

    private boolean retryCarried() {
        int kept = 0;
        int count = parkedCarried.size();
        for (int i = 0; i < count; i++) {
            Carried each = parkedCarried.get(i);
            if (!tryCarried(each.writer, each.interval, carriedReader.wrap(each.diffs))) {
                parkedCarried.set(kept++, each);
            }
        }
        parkedCarried.subList(kept, count).clear();
        return kept < count;
    }

    private boolean retryFrom(int sender) {
        MessageQueue queue = Objects.requireNonNull(parked.get(sender));
        boolean progress = false;
        for (; !queue.isEmpty() && tryMessage(sender, queue.peek()); queue.remove()) progress = true;
        sendersWithParked.set(sender, !queue.isEmpty());
        return progress;
    }

    private boolean tryCarried(int writer, long interval, MessageReader in) {
        if (applied.get(writer) >= interval) return true;
        if (!applied.covers(follows.read(in, table.nodes))) return false;
        applyDiffs(in);
        applied.raise(writer, interval);
        return true;
    }

    private boolean tryMessage(int from, MessageReader in) {
        MessageType type = Post.readType(in);
        if (!applied.covers(follows.read(in, table.nodes))) return false;
        if (type == MessageType.DIFFS) {
            applyDiffs(in);
            applied.raise(from, in.getVar());
        } else {
            Chunk chunk = table.readChunk(in);
            long pages = chunk.readPages(in);
            table.actAsHome(chunk, pages);
            server.onFetch(from, chunk, pages, in.getLong() & pages);
        }
        return true;
    }

    private void applyDiffs(MessageReader in) {
        for (long key = in.getLong(); key != 0; key = in.getLong()) {
            Region region = table.region(key);
            int page = in.getIndex(region.pages);
            Chunk chunk = region.chunkOf(page);
            int slot = page - chunk.firstPage();
            table.actAsHome(chunk, 1L << slot);
            Diff.apply(in, region.shift, chunk.address(slot), chunk.twin(slot));
        }
    }
}
