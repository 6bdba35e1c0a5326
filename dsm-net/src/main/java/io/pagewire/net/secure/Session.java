package io.pagewire.net.secure;

import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The keys between two processes. Each gave a fresh salt, so nothing that was sealed elsewhere or earlier fits. */
final class Session {
    final long id;
    final InetSocketAddress address;
    final boolean isCaller;

    /** Counts the replies that this port sent or took. A process's are all later than its predecessor's. */
    final long serial;

    final Salt peersGroupSalt;
    final Sealer sealer;
    final Opener opener;

    /** What the caller repeats until something has come in this session. */
    @Nullable
    DirectBuffer confirmation;

    long heardNs;

    /** Takes the reply on the caller's side, and the confirmation on the other. */
    Session(Handshake last, long serial, InetSocketAddress address, Secret secret, Refusals refusals, long nowNs) {
        this.serial = serial;
        this.address = address;
        id = last.sessionId();
        isCaller = last.kind() == Envelope.REPLY;
        peersGroupSalt = last.groupSalt();
        KeyChain calling = new KeyChain(secret, 'c', last.callerSalt(), last.calleeSalt());
        KeyChain answering = new KeyChain(secret, 'a', last.callerSalt(), last.calleeSalt());
        sealer = new Sealer(isCaller ? calling : answering, Envelope.UNICAST, id);
        opener = new Opener(isCaller ? answering : calling, refusals);
        heardNs = nowNs;
    }

    boolean isWithSameProcessAs(Session other) {
        return peersGroupSalt.equals(other.peersGroupSalt);
    }
}
