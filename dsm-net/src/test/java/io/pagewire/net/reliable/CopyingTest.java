package io.pagewire.net.reliable;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.pagewire.net.Peer;
import java.lang.management.ManagementFactory;
import java.util.BitSet;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The transport copies and allocates no more than it has to. */
class CopyingTest {
    private final Wire first = new Wire(0);
    private final Wire second = new Wire(1);
    private final BitSet onlySecond = Peer.ranksUpTo(1);

    @Test
    void shouldDeliverInPlaceWhatFitsADatagram() {
        List<byte[]> datagrams = first.datagramsOf(5000, 5000, 100, 8000);
        for (byte[] datagram : datagrams) {
            second.take(datagram);
            assertThat(second.lastArray).isSameAs(datagram);
        }
        assertThat(datagrams).hasSize(3);
        assertThat(second.lengths).containsExactly(5000, 5000, 100, 8000);
    }

    @Test
    void shouldAllocateNothingPerMessage() {
        first.other = second;
        second.other = first;
        UnsafeBuffer message = new UnsafeBuffer(new byte[30_000]);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int rounds = 10_000;
        exchange(message, rounds);
        long beforeBytes = threads.getCurrentThreadAllocatedBytes();
        exchange(message, rounds);
        assertThat(threads.getCurrentThreadAllocatedBytes() - beforeBytes).isLessThan(rounds);
        assertThat(first.transport.unacknowledgedBytes()).isZero();
    }

    private void exchange(UnsafeBuffer message, int rounds) {
        for (int round = 0; round < rounds; round++) {
            int length = round * 3 % message.capacity();
            if (round % 2 == 0) first.transport.send(1, message, 0, length);
            else first.transport.multicast(onlySecond, message, 0, length);
            first.transport.poll(0);
            second.transport.send(0, message, 0, 16);
            second.transport.poll(0);
        }
    }
}
