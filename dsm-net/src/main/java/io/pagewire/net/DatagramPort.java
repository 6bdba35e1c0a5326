package io.pagewire.net;

import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** An unreliable datagram socket that never blocks. */
public interface DatagramPort {
    /** Returns the address that peers send to. */
    InetSocketAddress address();

    /** Returns the size of the largest datagram that may be sent. */
    int maxDatagramBytes();

    /** Returns the size of the receive buffer that the system really granted. */
    int receiveBufferBytes();

    /** Sends one datagram, or loses it. The buffer may be reused on return. */
    void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length);
}
