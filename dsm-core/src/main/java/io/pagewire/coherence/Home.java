package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;
import static io.pagewire.wire.Invariant.check;

import io.pagewire.memory.Diff;
import io.pagewire.memory.Pages;
import io.pagewire.wire.MessageQueue;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * This node as the home of its pages: it merges diffs and answers fetches.
 *
 * <p>A lock can outrun its diffs, so a message may arrive before one that it follows. It is then parked, with all later
 * ones from its sender. Parking copies it, so that it holds no flow-control credit which the missing diff might need.
 */
final class Home {
    private final Post post;
    private final PageTable table;
    private final Dependencies dependencies;
    private final VectorTime applied = new VectorTime();
    private final VectorTime follows = new VectorTime();
    private final @Nullable MessageQueue[] parked;
    private final BitSet sendersWithParked = new BitSet();

    Home(Post post, PageTable table, Dependencies dependencies) {
        this.post = post;
        this.table = table;
        this.dependencies = dependencies;
        parked = new MessageQueue[post.nodes()];
        post.on(MessageType.DIFFS, this::onMessage);
        post.on(MessageType.FETCH, this::onMessage);
    }

    /** Returns whether every diff that this node has had notice of has been applied to its own pages. */
    boolean isCurrent() {
        return applied.covers(dependencies.ofOwnPages());
    }

    private void onMessage(int from, MessageReader in) {
        in.seek(0);
        if (!sendersWithParked.get(from) && tryHandle(from, in)) {
            retryParked();
        } else {
            parkedFrom(from).add(in.buffer(), 0, in.buffer().capacity());
            sendersWithParked.set(from);
        }
    }

    private void retryParked() {
        int from = sendersWithParked.nextSetBit(0);
        while (from >= 0) {
            MessageQueue queue = parkedFrom(from);
            boolean handled = tryHandle(from, queue.peek());
            if (handled) {
                queue.remove();
                sendersWithParked.set(from, !queue.isEmpty());
            }
            from = sendersWithParked.nextSetBit(handled ? 0 : from + 1);
        }
    }

    private MessageQueue parkedFrom(int sender) {
        MessageQueue queue = parked[sender];
        if (queue == null) {
            queue = new MessageQueue();
            parked[sender] = queue;
        }
        return queue;
    }

    private boolean tryHandle(int from, MessageReader in) {
        MessageType type = Post.readType(in);
        if (!applied.covers(follows.read(in, post.nodes()))) return false;
        if (type == MessageType.DIFFS) {
            applyDiffs(from, in);
        } else {
            serve(from, in);
        }
        return true;
    }

    private void applyDiffs(int writer, MessageReader in) {
        for (long key = in.getLong(); key != 0; key = in.getLong()) {
            Region region = table.region(key);
            int page = in.getIndex(region.pages);
            Chunk chunk = region.chunkOf(page);
            int slot = page - chunk.firstPage();
            actAsHome(chunk, 1L << slot);
            Diff.apply(in, region.shift, chunk.address(slot), 0);
        }
        applied.raise(writer, in.getVar());
    }

    /** Layout of each answer: the fetch's epoch, a set of pages, their contents. */
    private void serve(int reader, MessageReader in) {
        long epoch = in.getVar();
        Chunk chunk = table.readChunk(in);
        long pages = chunk.readPages(in);
        actAsHome(chunk, pages);
        table.share(chunk, pages);
        while (pages != 0) {
            long part = Chunk.firstFew(pages, Limits.BULK_MESSAGE_BYTES / Pages.BYTES + 1);
            pages &= ~part;
            MessageWriter out = chunk.write(post.begin(MessageType.PAGES).putVar(epoch), part);
            for (long rest = part; rest != 0; rest &= rest - 1) {
                long at = out.append(Pages.BYTES);
                Pages.copy(null, chunk.address(first(rest)), out.array(), at);
            }
            post.send(reader, out);
        }
    }

    /** The sender may have heard that this node's claim succeeded before this node has. */
    private void actAsHome(Chunk chunk, long pages) {
        table.learnHome(chunk, pages, post.rank());
        check((pages & ~chunk.own) == 0, "diffs and fetches go to the home");
        table.makeResident(chunk, pages);
    }
}
