package io.pagewire.bench.workloads;

import java.io.IOException;

/** The floor of {@link Bulk}: as many bytes in large datagrams, from one buffer into another. */
public final class DatagramStream extends DatagramWorkload {
    private final boolean sends;
    private final int datagrams;
    private final int burst;

    public DatagramStream(Seat seat) throws IOException {
        super(seat);
        sends = seat.rank() != 0;
        datagrams = seat.scaled(Bulk.BYTES / DatagramLink.MAX_BYTES);
        burst = Math.max(1, link.capacity() / 2);
    }

    /** Each burst is acknowledged and at most two are under way, so the receiver's socket never overflows. */
    @Override
    public void run() throws IOException {
        for (int done = 0; done < datagrams; done += burst) {
            int count = Math.min(burst, datagrams - done);
            if (sends) {
                for (int i = 0; i < count; i++) link.send(DatagramLink.MAX_BYTES);
                if (done > 0) link.receive(Long.BYTES);
            } else {
                for (int i = 0; i < count; i++) link.receive(DatagramLink.MAX_BYTES);
                link.send(Long.BYTES);
            }
        }
        if (sends) link.receive(Long.BYTES);
    }

    @Override
    public long verify() {
        return (long) datagrams * DatagramLink.MAX_BYTES;
    }
}
