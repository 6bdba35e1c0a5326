package io.pagewire.coherence;

import io.pagewire.memory.Diff;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one interval's diffs by home and sends them, expecting no answer.
 *
 * <p>Layout: the dependencies; for each page its region's key, its number and its diff; a key of 0; and the interval if
 * this is its last message to that home, else 0.
 */
final class DiffSender {
    private final Post post;
    private final PageTable table;
    private final Dependencies dependencies;
    private final @Nullable MessageWriter[] drafts;
    private final boolean[] inInterval;
    private final IntArrayList homes = new IntArrayList();
    private final MessageWriter diff = new MessageWriter();
    private long diffsSent;

    DiffSender(Post post, PageTable table, Dependencies dependencies) {
        this.post = post;
        this.table = table;
        this.dependencies = dependencies;
        drafts = new MessageWriter[post.nodes()];
        inInterval = new boolean[post.nodes()];
    }

    long diffsSent() {
        return diffsSent;
    }

    /** Diffs a page of another home against its twin, and returns whether it had changed. */
    boolean add(Chunk chunk, int slot) {
        if (!Diff.encode(chunk.address(slot), table.twinOf(chunk, slot), chunk.region.shift, diff.clear())) {
            return false;
        }
        int home = chunk.home(slot);
        if (!inInterval[home]) {
            inInterval[home] = true;
            homes.addInt(home);
        }
        MessageWriter draft = draft(home);
        draft.putLong(chunk.region.key).putVar(chunk.firstPage() + (long) slot).putAll(diff);
        if (draft.length() > Limits.BULK_MESSAGE_BYTES) send(home, 0);
        diffsSent++;
        return true;
    }

    /** Sends what has been gathered, so that no later fetch can overtake it. */
    void flush() {
        for (int i = 0; i < homes.size(); i++) {
            MessageWriter draft = drafts[homes.getInt(i)];
            if (draft != null && draft.length() > 0) send(homes.getInt(i), 0);
        }
    }

    void finish(long interval) {
        for (int i = 0; i < homes.size(); i++) {
            int home = homes.getInt(i);
            send(home, interval);
            dependencies.add(home, post.rank(), interval);
            inInterval[home] = false;
        }
        homes.clear();
    }

    private void send(int home, long finishedInterval) {
        MessageWriter draft = draft(home);
        post.send(home, draft.putLong(0).putVar(finishedInterval));
        draft.clear();
    }

    private MessageWriter draft(int home) {
        MessageWriter draft = drafts[home];
        if (draft == null) {
            draft = new MessageWriter();
            drafts[home] = draft;
        }
        if (draft.length() == 0) dependencies.writeFor(home, draft.putCode(MessageType.DIFFS));
        return draft;
    }
}
