package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;

/** Rank 0's part in a {@link Reshuffle}: it calls the pause, makes the plan, and calls the end. */
final class Planner {
    private final Post post;
    private final PageTable table;
    private final Notices notices;
    private final ArrayDirectory directory;
    private final long[] sparePagesOf;
    private Plan plan = new Plan();
    private long roundsBegun;
    private int answers;

    Planner(Post post, PageTable table, Notices notices, ArrayDirectory directory) {
        this.post = post;
        this.table = table;
        this.notices = notices;
        this.directory = directory;
        sparePagesOf = new long[post.rank() == 0 ? post.nodes() : 0];
    }

    void listen() {
        post.on(MessageType.PAUSE_REQUEST, this::onRequest);
        post.on(MessageType.PAUSED, this::onPaused);
        post.on(MessageType.PLAN_DONE, this::onDone);
    }

    /** A node that has seen fewer rounds than have begun will be heard in the current one. */
    private void onRequest(int from, MessageReader in) {
        if (in.getVar() < roundsBegun) return;
        roundsBegun++;
        post.sendToAll(post.begin(MessageType.PAUSE));
    }

    /** Layout of the plan's message: notices, the {@link Plan}. */
    private void onPaused(int from, MessageReader in) {
        notices.readQuietly(from, in);
        sparePagesOf[from] = in.getVar();
        plan.hadProposals |= in.getFlag();
        for (long key = in.getLong(); key != 0; key = in.getLong()) {
            Chunk chunk = table.region(key).readChunk(in);
            plan.moves.add(new Plan.Move(chunk, chunk.readPages(in), from));
        }
        while (in.remaining() > 0) plan.freedKeys.add(in.getLong());
        if (!isLastAnswer()) return;

        plan.prune(sparePagesOf);
        plan.freedKeys.forEach(directory::remove);
        for (int node = 0; node < post.nodes(); node++) {
            MessageWriter out = post.begin(MessageType.PLAN);
            notices.write(node, out);
            plan.write(out);
            post.send(node, out);
        }
        plan = new Plan();
    }

    private void onDone(int from, MessageReader in) {
        if (isLastAnswer()) post.sendToAll(post.begin(MessageType.RESUME));
    }

    private boolean isLastAnswer() {
        answers = (answers + 1) % post.nodes();
        return answers == 0;
    }
}
