package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;

/**
 * Gives each page its first home: the first writer whose claim reaches the fixed manager of its chunk. Claims are made
 * at a release, all at once, so writing a fresh page never waits.
 */
final class Claims {
    private final Post post;
    private final PageTable table;
    private int unanswered;

    Claims(Post post, PageTable table) {
        this.post = post;
        this.table = table;
        post.on(MessageType.CLAIM, this::onClaim);
        post.on(MessageType.CLAIM_ANSWER, this::onAnswer);
    }

    boolean allAnswered() {
        return unanswered == 0;
    }

    /** Layout: a set of pages. */
    void claim(Chunk chunk, long pages) {
        int manager = (int) ((chunk.region.serial() + chunk.index) % post.nodes());
        post.send(manager, chunk.write(post.begin(MessageType.CLAIM), pages));
        unanswered++;
    }

    /** Layout of the answer: for each home among the claimed pages, a set of pages and that home. */
    private void onClaim(int from, MessageReader in) {
        Chunk chunk = table.readChunk(in);
        long pages = chunk.readPages(in);
        table.learnHome(chunk, pages, from);
        MessageWriter answer = post.begin(MessageType.CLAIM_ANSWER);
        while (pages != 0) {
            long same = chunk.withFirstHome(pages);
            chunk.write(answer, same).putVar(chunk.home(Chunk.first(same)));
            pages &= ~same;
        }
        post.send(from, answer);
    }

    private void onAnswer(int from, MessageReader in) {
        while (in.remaining() > 0) {
            Chunk chunk = table.readChunk(in);
            table.learnHome(chunk, chunk.readPages(in), in.getIndex(post.nodes()));
        }
        unanswered--;
    }
}
