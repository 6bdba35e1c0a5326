package io.pagewire.net;

import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** Takes what is read from a socket. */
@FunctionalInterface
public interface DatagramSink {
    /** Takes one datagram. The buffer is valid only during the call. */
    void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs);
}
