package io.pagewire.net.fabric.live;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The body of a hello: who asks, how far it has come, and how late its datagrams have been so far. */
record Application(Applicant applicant, boolean isSeated, boolean hasJoined, Lateness lateness) implements Frame.Body {
    /** Seats are numbered in 16 bits. */
    private static final int MAX_NODES = 1 << 16;

    static Application read(DataInput in) throws IOException {
        Applicant applicant = new Applicant(in.readLong(), in.readInt(), in.readInt(), in.readLong());
        if (applicant.nodes() < 1
                || applicant.nodes() > MAX_NODES
                || applicant.rank() < Applicant.NO_RANK
                || applicant.rank() >= applicant.nodes()
                || (applicant.nodes() == 1 && applicant.rank() != 0)
                || applicant.patienceNs() <= 0) {
            throw new IOException("no node would say " + applicant);
        }
        return new Application(
                applicant,
                in.readBoolean(),
                in.readBoolean(),
                new Lateness(in.readLong(), in.readLong(), in.readLong(), in.readLong()));
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeLong(applicant.job());
        out.writeInt(applicant.nodes());
        out.writeInt(applicant.rank());
        out.writeLong(applicant.patienceNs());
        out.writeBoolean(isSeated);
        out.writeBoolean(hasJoined);
        for (long sum : lateness.sums()) out.writeLong(sum);
    }
}
