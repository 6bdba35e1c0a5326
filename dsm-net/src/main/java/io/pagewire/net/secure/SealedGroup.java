package io.pagewire.net.secure;

import io.pagewire.net.DatagramSink;
import io.pagewire.net.GroupPort;
import java.io.IOException;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A group on which each member seals with keys and a counter of its own. A receiver learns their salt in its session
 * with the sender, which proves that they are not those of an earlier job.
 */
final class SealedGroup implements GroupPort {
    private final GroupPort wire;
    private final Secret secret;
    private final Sessions sessions;
    private final Refusals refusals;
    private final Sealer sealer;
    private final int clearBytes;
    private final ExpandableArrayBuffer outgoing = new ExpandableArrayBuffer();

    /** Not the port's: the group is read while a unicast datagram is being handled. */
    private final ExpandableArrayBuffer arrived = new ExpandableArrayBuffer();

    private @Nullable Filter filter;

    SealedGroup(GroupPort wire, Secret secret, Sessions sessions, Refusals refusals, Sealer sealer, int clearBytes) {
        this.wire = wire;
        this.secret = secret;
        this.sessions = sessions;
        this.refusals = refusals;
        this.sealer = sealer;
        this.clearBytes = clearBytes;
    }

    @Override
    public boolean join(Filter wanted) throws IOException {
        filter = new Filter(
                Envelope.HEADER_BYTES + wanted.tokenOffset(),
                wanted.token(),
                Envelope.HEADER_BYTES + wanted.byteOffset(),
                wanted.bitMask());
        return wire.join(filter);
    }

    @Override
    public void send(DirectBuffer buffer, int offset, int length) {
        wire.send(outgoing, 0, sealer.seal(buffer, offset, length, clearBytes, outgoing));
    }

    @Override
    public void flush() throws IOException {
        wire.flush();
    }

    @Override
    public void drain(DatagramSink sink, long nowNs) throws IOException {
        wire.drain((from, buffer, offset, length, atNs) -> onArrival(sink, buffer, offset, length, atNs), nowNs);
    }

    private void onArrival(DatagramSink sink, DirectBuffer buffer, int offset, int length, long nowNs) {
        boolean isWhole = length >= clearBytes + SealedPort.OVERHEAD_BYTES
                && Envelope.kind(buffer, offset, length) == Envelope.GROUP;
        // Spares the cipher what a kernel's filter would have dropped.
        if (isWhole && filter != null && !filter.accepts(buffer, offset, length)) return;
        Peer sender = isWhole ? sessions.member(Envelope.id(buffer, offset)) : null;
        if (sender == null || sender.session == null) {
            refusals.unverified++;
            return;
        }
        if (sender.groupOpener == null) {
            sender.groupOpener = new Opener(KeyChain.ofGroup(secret, sender.session.peersGroupSalt), refusals);
        }
        int plainBytes = sender.groupOpener.open(buffer, offset, length, arrived);
        if (plainBytes >= 0) sink.onDatagram(sender.address, arrived, Envelope.HEADER_BYTES, plainBytes, nowNs);
    }
}
