package io.pagewire.net.reliable;

import java.util.ArrayDeque;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** The latest datagrams that came before the job's token was known, from peers that may have learnt it first. */
final class EarlyDatagrams {
    private static final int MAX_BYTES = 512 * 1024;

    private final ArrayDeque<DirectBuffer> datagrams = new ArrayDeque<>();
    private final Counters counters;
    private int bytes;

    EarlyDatagrams(Counters counters) {
        this.counters = counters;
    }

    void keep(Datagram datagram) {
        byte[] copy = new byte[datagram.length()];
        datagram.bytes().getBytes(0, copy);
        datagrams.addLast(new UnsafeBuffer(copy));
        bytes += copy.length;
        while (bytes > MAX_BYTES) {
            take();
            counters.foreign++;
        }
    }

    boolean isEmpty() {
        return datagrams.isEmpty();
    }

    DirectBuffer take() {
        DirectBuffer datagram = datagrams.removeFirst();
        bytes -= datagram.capacity();
        return datagram;
    }
}
