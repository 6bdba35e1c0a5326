package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import org.jspecify.annotations.Nullable;

/** A stretch of the stream that was sent as one datagram and is not yet acknowledged. */
final class Flight {
    long position;
    int length;
    long firstSerial;
    long serial;
    long sentNs;

    /** Whether it waits to be sent again, and meanwhile takes no room in the window. */
    boolean isLost;

    @Nullable
    Flight next;

    int chargeBytes() {
        return DatagramPort.chargeBytes(Datagram.HEADER_BYTES + length);
    }
}
