package io.pagewire.bench.workloads;

import java.io.IOException;

/** The floor of a barrier: each of two processes sends one datagram and polls for the other's. */
public final class DatagramExchange extends DatagramWorkload {
    private final int exchanges;

    public DatagramExchange(Seat seat) throws IOException {
        super(seat);
        exchanges = seat.scaled(Barriers.PER_BATCH);
    }

    @Override
    public void run() throws IOException {
        for (int i = 0; i < exchanges; i++) link.exchange();
    }

    @Override
    public long verify() {
        return exchanges;
    }
}
