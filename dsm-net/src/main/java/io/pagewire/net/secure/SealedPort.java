package io.pagewire.net.secure;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import io.pagewire.net.Machine;
import io.pagewire.net.PunctualMachine;
import io.pagewire.net.SenderNaming;
import io.pagewire.net.secure.Mismatches.Cause;
import io.pagewire.net.secure.RecentHellos.Hello;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A port whose datagrams are encrypted, authenticated and delivered at most once. The first to an address waits one
 * round trip for a session. The machine that uses the port must be driven {@link #around through it}.
 */
public final class SealedPort implements DatagramPort {
    /** What sealing adds to a datagram. */
    public static final int OVERHEAD_BYTES = Envelope.HEADER_BYTES + Envelope.TAG_BYTES;

    private final DatagramPort wire;
    private final Secret secret;
    private final RandomGenerator random;
    private final Refusals refusals = new Refusals();
    private final Sessions sessions;
    private final Mismatches mismatches;
    private final SenderNaming naming;
    private final ExpandableArrayBuffer outgoing = new ExpandableArrayBuffer();
    private final ExpandableArrayBuffer arrived = new ExpandableArrayBuffer();
    private int clearBytes;
    private int clearGroupBytes;
    private int rank = Peer.NO_RANK;
    private boolean hasGroup;
    private long nowNs;

    /** The generator gives the salts. Outside a simulation it must be a {@link java.security.SecureRandom}. */
    public SealedPort(DatagramPort wire, Secret secret, RandomGenerator random) {
        this.wire = wire;
        this.secret = secret;
        this.random = random;
        sessions = new Sessions(wire, secret, random, refusals, this::sendWaiting);
        mismatches = new Mismatches(wire);
        naming = new SenderNaming(wire);
        secret.prepare();
    }

    /** Returns the port itself if it is a sealed one. */
    public static @Nullable SealedPort orNull(DatagramPort port) {
        return port instanceof SealedPort sealed ? sealed : null;
    }

    /** Returns whether a datagram can be sent back to where one came from. */
    static boolean isAnswerable(DatagramPort port, InetSocketAddress from) {
        return !from.isUnresolved() && port.maySendTo(from);
    }

    /** Returns the machine for the host to drive in place of this one. */
    public Machine around(Machine machine) {
        return machine instanceof PunctualMachine punctual
                ? new SealedMachine.Punctual(this, punctual)
                : new SealedMachine(this, machine);
    }

    /** Seals another port under the same secret, with keys of its own. */
    public SealedPort sealAlso(DatagramPort other) {
        return new SealedPort(other, secret, random);
    }

    /** Answers strangers' calls from now on. */
    public void keepListening() {
        sessions.keepListening();
    }

    /** Forgets the sessions with strangers who have been silent for so long. One that comes back calls again. */
    public void forgetSilent(long silenceNs) {
        sessions.forgetOldest(Sessions.MAX_SESSIONS, session -> nowNs - session.heardNs >= silenceNs);
    }

    /** Returns how many sessions are kept. */
    public int sessionCount() {
        return sessions.count();
    }

    /** Leaves a routing header of this length in clear. It is authenticated like the rest. */
    public void exposeHeader(int bytes) {
        clearBytes = bytes;
    }

    /**
     * From now on calls name the member that they are for, and what is sent to a member's address goes to the process
     * that first had a session there. A later one at that address can still be heard.
     *
     * @param filteredBytes the start of a group datagram that filters read, and that stays in clear
     */
    public void onJoined(long token, int rank, List<InetSocketAddress> members, int filteredBytes) {
        this.rank = rank;
        clearGroupBytes = filteredBytes;
        sessions.onJoined(token, rank, members);
    }

    /** Returns how many datagrams were dropped as changed, forged, or sealed for another receiver or job. */
    public long unverified() {
        return refusals.unverified;
    }

    /** Returns how many datagrams were dropped as seen before or out of date. */
    public long replayed() {
        return refusals.replayed;
    }

    Mismatches mismatches() {
        return mismatches;
    }

    /** Returns the rank of the member at an address, or -1. */
    public int rankAt(InetSocketAddress address) {
        return sessions.rankAt(address);
    }

    void setTime(long atNs) {
        nowNs = atNs;
    }

    @Override
    public InetSocketAddress address() {
        return wire.address();
    }

    @Override
    public int maxDatagramBytes() {
        return wire.maxDatagramBytes() - OVERHEAD_BYTES;
    }

    @Override
    public int sureDatagramBytes() {
        return wire.sureDatagramBytes() - OVERHEAD_BYTES;
    }

    /** Senders are charged for what they put in, so room is kept for the envelopes of the shortest datagrams. */
    @Override
    public int receiveBufferBytes() {
        return wire.receiveBufferBytes() - wire.receiveBufferBytes() / 16;
    }

    @Override
    public boolean maySendTo(InetSocketAddress to) {
        return wire.maySendTo(to);
    }

    /** The machine always gets the address of the session. Only strangers' handshakes need the socket's. */
    @Override
    public void nameSenders(boolean isNeeded) {
        if (isNeeded) naming.expectStrangers(nowNs);
        else naming.relax(nowNs);
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        checkLength(length);
        Peer peer = sessions.reach(to, nowNs);
        if (peer == null) return;
        if (peer.session == null) peer.keep(buffer, offset, length);
        else send(peer.session, buffer, offset, length);
    }

    private void send(Session session, DirectBuffer buffer, int offset, int length) {
        wire.send(session.address, outgoing, 0, session.sealer.seal(buffer, offset, length, clearBytes, outgoing));
    }

    private void sendWaiting(Peer peer) {
        for (DirectBuffer datagram : peer.takeWaiting()) send(peer.address, datagram, 0, datagram.capacity());
    }

    @Override
    public void flush() {
        wire.flush();
    }

    @Override
    public GroupPort openGroup(long token) throws IOException {
        // A second sealer would repeat the first one's nonces.
        if (rank == Peer.NO_RANK || hasGroup) throw new IOException("the port has no job, or already has a group");
        GroupPort group = wire.openGroup(token);
        hasGroup = true;
        Sealer sealer = new Sealer(KeyChain.ofGroup(secret, sessions.groupSalt), Envelope.GROUP, rank);
        return new SealedGroup(group, secret, sessions, refusals, sealer, clearGroupBytes);
    }

    void onArrival(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long atNs, Machine machine) {
        nowNs = atNs;
        byte kind = Envelope.kind(buffer, offset, length);
        if (kind != Envelope.UNICAST) {
            onUnsealed(from, kind, buffer, offset, length);
            return;
        }
        Session session = sessions.withId(Envelope.id(buffer, offset));
        if (session == null) {
            refusals.unverified++;
            return;
        }
        int plainBytes = session.opener.open(buffer, offset, length, arrived);
        if (plainBytes < 0 || !sessions.onHeard(session, atNs)) return;
        if (plainBytes > 0) machine.onDatagram(session.address, arrived, Envelope.HEADER_BYTES, plainBytes, atNs);
    }

    private void onUnsealed(InetSocketAddress from, byte kind, DirectBuffer buffer, int offset, int length) {
        boolean isHandshake = kind == Envelope.HELLO || kind == Envelope.REPLY || kind == Envelope.CONFIRM;
        Handshake handshake = isHandshake ? Handshake.read(kind, buffer, offset, length, secret) : null;
        if (handshake == null || !Envelope.isThisVersion(buffer, offset)) {
            onUnverified(from, kind, buffer, offset, length);
        } else if (kind == Envelope.REPLY) {
            sessions.onReply(handshake, nowNs);
        } else {
            if (handshake.parties().caller() == Peer.NO_RANK) expectStrangers();
            if (kind == Envelope.HELLO) {
                sessions.onHello(from, handshake);
                return;
            }
            // An empty datagram tells the caller that it can stop confirming.
            Session session = sessions.onConfirmation(from, handshake, nowNs);
            if (session != null) send(session, buffer, offset, 0);
        }
    }

    private void onUnverified(InetSocketAddress from, byte kind, DirectBuffer buffer, int offset, int length) {
        refusals.unverified++;
        if (kind == Envelope.NOTICE) {
            Hello hello = sessions.noticedHello(Envelope.id(buffer, offset), nowNs);
            if (hello != null) mismatches.onNotice(hello.callee().address, buffer, offset, hello.number(), nowNs);
        } else if (kind == Envelope.HELLO) {
            Cause cause = Envelope.isThisVersion(buffer, offset) ? Cause.OTHER_SECRET : Cause.OTHER_VERSION;
            turnAway(from, cause, buffer, offset);
        } else if (kind == Envelope.NONE && Envelope.isFramed(buffer, offset, length)) {
            turnAway(from, Cause.CALLER_HAS_NONE, buffer, offset);
        }
    }

    private void turnAway(InetSocketAddress from, Cause cause, DirectBuffer call, int offset) {
        expectStrangers();
        if (sessions.listens()) mismatches.turnAway(from, cause, call, offset, nowNs);
    }

    private void expectStrangers() {
        if (sessions.listens()) naming.expectStrangers(nowNs);
    }
}
