package io.pagewire.net.reliable;

import java.util.ArrayList;
import java.util.List;

/** A message that lies in the streams of several links, and how much of it has gone to the group. */
final class SharedMessage {
    /** In ascending order of rank. */
    final List<Copy> copies = new ArrayList<>();

    // What the last gathering found, if it ended in waiting. See GroupSender.mayGoOnWaiting.
    int arrivalsUntilGathering;
    long waitEndNs;

    private final int streamBytes;
    private int sentBytes;

    /** The message in one link's stream. */
    final class Copy {
        final Link link;

        /** Whether the link has been counted among those that wait. */
        boolean isCounted;

        private final long start;

        private Copy(Link link, long start) {
            this.link = link;
            this.start = start;
        }

        SharedMessage message() {
            return SharedMessage.this;
        }

        /** Returns where the next group datagram begins. What lies before, the link sends by itself if it missed it. */
        long front() {
            return start + sentBytes;
        }
    }

    SharedMessage(int length) {
        streamBytes = Integer.BYTES + length;
    }

    /** Notes that the link's last message is this one. */
    Copy addCopy(Link link) {
        Copy copy = new Copy(link, link.sender.endPosition() - streamBytes);
        copies.add(copy);
        return copy;
    }

    int unsentBytes() {
        return streamBytes - sentBytes;
    }

    void onSent(int bytes) {
        sentBytes += bytes;
    }

    /** Leaves the rest to each link. */
    void release() {
        sentBytes = streamBytes;
    }
}
