package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import org.jspecify.annotations.Nullable;

/** A stretch of the stream that was sent as one datagram and is not yet acknowledged. */
final class Flight {
    long position;
    int length;
    int headerBytes;
    long firstSerial;
    long serial;
    long sentNs;

    /** How often it has been lost with no sign that the path still carries its length. */
    int suspectLosses;

    /** The link's count of full datagrams that had arrived when this was last lost. */
    long fullArrivalsAtLoss;

    /** Whether it waits to be sent again, and meanwhile takes no room in the window. */
    boolean isLost;

    /** Whether it first went to the group. */
    boolean isShared;

    @Nullable
    Flight next;

    /** Returns whether it went to the group and has not been resent. */
    boolean isOnlyShared() {
        return isShared && serial == firstSerial;
    }

    int chargeBytes() {
        return DatagramPort.chargeBytes(headerBytes + length);
    }
}
