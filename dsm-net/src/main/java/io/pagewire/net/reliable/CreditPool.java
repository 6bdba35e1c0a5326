package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;

/**
 * Shares one receive buffer among its senders, in charged bytes. Each has a base credit that it may use unannounced.
 * The rest is lent to those that report a backlog, and comes back when they report none.
 */
final class CreditPool {
    /** What most systems grant, and so what a peer is taken to have until it is heard. */
    static final int USUAL_BUFFER_BYTES = 208 * 1024;

    /** However little credit it has, a sender may always have one datagram of this length on its way. */
    static final int MIN_DATAGRAM_BYTES = 512;

    /** Among many senders, a few large loans move more than many small ones. */
    private static final int MIN_SHARE_BYTES = 32 * 1024;

    private final int baseBytes;
    private final int lendableBytes;
    private int lentBytes;
    private int borrowers;

    CreditPool(int receiveBufferBytes, int members) {
        int senders = Math.max(1, members - 1);
        // Linux frees what was read in batches of up to a quarter of the buffer.
        int usableBytes = Math.min(receiveBufferBytes / 4 * 3, Datagram.MAX_AHEAD_BYTES);
        int evenBytes = senders == 1 ? usableBytes : usableBytes / 2 / senders;
        baseBytes = Math.max(evenBytes, DatagramPort.chargeBytes(MIN_DATAGRAM_BYTES));
        lendableBytes = senders == 1 ? 0 : (int) Math.max(usableBytes / 4, usableBytes - (long) baseBytes * senders);
    }

    int baseBytes() {
        return baseBytes;
    }

    Loan newLoan() {
        return new Loan();
    }

    /** One sender's extra credit. */
    final class Loan {
        private boolean isOpen;
        private int bytes;

        int bytes() {
            return bytes;
        }

        /** Takes the sender's latest word on its backlog, from a datagram that has just left the buffer. */
        void update(boolean hasBacklog, int chargeBytes) {
            if (isOpen != hasBacklog) borrowers += hasBacklog ? 1 : -1;
            isOpen = hasBacklog;
            lentBytes -= bytes;
            if (hasBacklog) {
                int shareBytes = Math.max(MIN_SHARE_BYTES, lendableBytes / borrowers);
                // The old loan may be in the buffer already, so it shrinks only as fast as that is read.
                bytes = Math.max(bytes - chargeBytes, Math.min(shareBytes, lendableBytes - lentBytes));
            } else {
                bytes = 0;
            }
            lentBytes += bytes;
        }
    }
}
