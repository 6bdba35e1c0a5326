package io.pagewire.coherence;

import io.pagewire.coherence.NoticeWriter.Kind;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * Gets one interval's diffs to their homes, expecting no answer.
 *
 * <p>Small diffs go inside the write notices, where they also keep cached copies valid. If a home is due no others,
 * they are not sent to it at all: it finds them in the notices, which it is told before anything that follows them.
 *
 * <p>Layout of a message: the dependencies; for each page its region's key, its number and its diff; a key of 0; and
 * the interval if this is its last message to that home, else 0.
 */
final class DiffSender {
    /** What one home is due. */
    private static final class Parcel {
        final int home;
        final MessageWriter small = new MessageWriter();
        final MessageWriter message = new MessageWriter();
        boolean inInterval;
        boolean hasLarge;

        Parcel(int home) {
            this.home = home;
        }
    }

    private final Post post;
    private final Dependencies dependencies;
    private final int smallDiffBytes;
    private final Int2ObjectHashMap<Parcel> parcels = new Int2ObjectHashMap<>();
    private final List<Parcel> due = new ArrayList<>();
    private final MessageWriter entry = new MessageWriter();
    private int inlineBytesLeft;
    private long diffsSent;

    DiffSender(Post post, Dependencies dependencies, int smallDiffBytes) {
        this.post = post;
        this.dependencies = dependencies;
        this.smallDiffBytes = smallDiffBytes;
    }

    long diffsSent() {
        return diffsSent;
    }

    /** A barrier's notices reach every node at once, so they get less room than a grant's. */
    void begin(boolean forBarrier) {
        inlineBytesLeft = forBarrier ? smallDiffBytes / 2 : 2 * smallDiffBytes;
    }

    /** Puts a diff inside the notices, if it is small and there is room. */
    boolean tryInline(Chunk chunk, int slot, MessageWriter diff) {
        if (diff.length() > Math.min(smallDiffBytes, inlineBytesLeft)) return false;
        MessageWriter small = parcelFor(chunk.home(slot)).small;
        int before = small.length();
        chunk.writePage(small, slot).putAll(diff);
        inlineBytesLeft -= small.length() - before;
        if (chunk.home(slot) != post.rank()) diffsSent++;
        return true;
    }

    void send(Chunk chunk, int slot, MessageWriter diff) {
        Parcel parcel = parcelFor(chunk.home(slot));
        parcel.hasLarge = true;
        chunk.writePage(draft(parcel), slot).putAll(diff);
        if (parcel.message.length() > Limits.BULK_MESSAGE_BYTES) post(parcel, 0);
        diffsSent++;
    }

    /** Sends the messages begun so far. Diffs made later may follow notices that these do not name. */
    void flush() {
        for (int i = 0; i < due.size(); i++) {
            if (due.get(i).message.length() > 0) post(due.get(i), 0);
        }
    }

    void finish(long interval, NoticeWriter notices) {
        for (int i = 0; i < due.size(); i++) {
            Parcel parcel = due.get(i);
            boolean carried = !parcel.hasLarge && parcel.home != post.rank();
            entry.clear();
            if (carried) {
                dependencies.writeAllFor(parcel.home, entry);
                dependencies.addCarried(parcel.home, post.rank(), interval);
            } else if (parcel.hasLarge) {
                draft(parcel).putAll(parcel.small);
                post(parcel, interval);
                dependencies.add(parcel.home, post.rank(), interval);
            }
            if (parcel.small.length() > 0) {
                notices.addDiffs(
                        carried ? Kind.CARRIED : Kind.INLINE,
                        parcel.home,
                        entry.putAll(parcel.small).putLong(0));
            }
            parcel.small.clear();
            parcel.hasLarge = false;
            parcel.inInterval = false;
        }
        due.clear();
    }

    private Parcel parcelFor(int home) {
        Parcel parcel = parcels.computeIfAbsent(home, Parcel::new);
        if (!parcel.inInterval) due.add(parcel);
        parcel.inInterval = true;
        return parcel;
    }

    private MessageWriter draft(Parcel parcel) {
        if (parcel.message.length() == 0) dependencies.writeFor(parcel.home, parcel.message.putCode(MessageType.DIFFS));
        return parcel.message;
    }

    private void post(Parcel parcel, long finishedInterval) {
        post.send(parcel.home, parcel.message.putLong(0).putVar(finishedInterval));
        parcel.message.clear();
    }
}
