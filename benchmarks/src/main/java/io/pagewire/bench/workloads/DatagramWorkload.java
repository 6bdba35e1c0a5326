package io.pagewire.bench.workloads;

import java.io.IOException;

/** Work on a {@link DatagramLink}, which checks every datagram as it arrives. */
abstract class DatagramWorkload implements Workload {
    final DatagramLink link;

    DatagramWorkload(Seat seat) throws IOException {
        link = new DatagramLink(seat);
    }

    @Override
    public void prepare() throws IOException {
        link.meet();
    }

    @Override
    public void close() throws IOException {
        link.close();
    }
}
