package io.pagewire.net.secure;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.secure.Handshake.Parties;
import io.pagewire.net.secure.RecentHellos.Hello;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Sets up sessions, and knows which one serves an address. It has no timer: a lost handshake is repeated when the layer
 * above repeats its datagram. A callee keeps nothing until the caller has proved that it is alive.
 */
final class Sessions {
    /** Twice what the largest job needs. */
    static final int MAX_SESSIONS = 16_384;

    private static final long PROMPT_PERIOD_NS = 5_000_000;

    /** A callee that is silent for so long may have given way to another process at its address. */
    private static final long RECALL_NS = 500_000_000;

    final Salt groupSalt;

    private final DatagramPort wire;
    private final Secret secret;
    private final RandomGenerator random;
    private final Refusals refusals;
    private final Consumer<Peer> onReachable;
    private final Long2ObjectHashMap<Session> byId = new Long2ObjectHashMap<>();
    private final Map<InetSocketAddress, Peer> peers = new HashMap<>();
    private final Long2ObjectHashMap<Peer> calls = new Long2ObjectHashMap<>();
    private final RecentHellos recentHellos = new RecentHellos();
    private final Salt replySeed;
    private List<InetSocketAddress> members = List.of();
    private long token;
    private int rank = Peer.NO_RANK;
    private long replies;

    /** A confirmation up to this serial number could bring a forgotten session back, with an empty window. */
    private long lastForgotten;

    private boolean keepsListening;
    private boolean hasSession;

    Sessions(DatagramPort wire, Secret secret, RandomGenerator random, Refusals refusals, Consumer<Peer> onReachable) {
        this.wire = wire;
        this.secret = secret;
        this.random = random;
        this.refusals = refusals;
        this.onReachable = onReachable;
        groupSalt = Salt.draw(random);
        replySeed = Salt.draw(random);
    }

    void onJoined(long token, int rank, List<InetSocketAddress> members) {
        this.token = token;
        this.rank = rank;
        this.members = members;
        peers.values().forEach(this::hangUp);
        for (int member = 0; member < members.size(); member++) {
            if (member != rank) peers.computeIfAbsent(members.get(member), Peer::new).rank = member;
        }
    }

    /** Only rank 0 and a router answer strangers, so a hello that is redirected to a joiner has no effect. */
    boolean listens() {
        return keepsListening;
    }

    /** Its own hello may then come back, and is known by its salt. */
    void keepListening() {
        keepsListening = true;
    }

    /** Returns the hello that a notice answers, if that is recent and this port has never had a session. */
    @Nullable
    Hello noticedHello(long ticket, long nowNs) {
        return hasSession ? null : recentHellos.withTicket(ticket, nowNs);
    }

    int count() {
        return byId.size();
    }

    int rankAt(InetSocketAddress address) {
        Peer peer = peers.get(address);
        return peer == null ? Peer.NO_RANK : peer.rank;
    }

    @Nullable
    Session withId(long id) {
        return byId.get(id);
    }

    /** Returns another member of the job, if there is one of this rank. */
    @Nullable
    Peer member(long member) {
        return member >= 0 && member < members.size() && member != rank ? peers.get(members.get((int) member)) : null;
    }

    /** Returns the peer to send to, after any handshake that is due. Nobody calls back a stranger who has gone. */
    @Nullable
    Peer reach(InetSocketAddress address, long nowNs) {
        Peer peer = peers.get(address);
        if (peer == null) {
            if (rank != Peer.NO_RANK || (hasSession && listens())) return null;
            peer = new Peer(address);
            peers.put(address, peer);
        }
        Session session = peer.session;
        boolean isInDoubt =
                session == null || session.confirmation != null || (session.isCaller && rank == Peer.NO_RANK);
        if (isInDoubt) prompt(peer, nowNs);
        return peer;
    }

    private void prompt(Peer peer, long nowNs) {
        if (!peer.isUnanswered) {
            peer.isUnanswered = true;
            peer.askedNs = nowNs;
        } else if (nowNs - peer.promptedNs < PROMPT_PERIOD_NS) {
            return;
        }
        peer.promptedNs = nowNs;
        Session session = peer.session;
        if (session != null && session.confirmation != null) send(peer.address, session.confirmation);
        if (session == null || nowNs - peer.askedNs >= RECALL_NS) call(peer, nowNs);
    }

    private void call(Peer peer, long nowNs) {
        if (peer.call == null) {
            peer.call = Salt.draw(random);
            calls.put(peer.call.high(), peer);
        }
        Parties parties = peer.rank == Peer.NO_RANK ? Parties.STRANGERS : new Parties(token, rank, peer.rank);
        long ticket = random.nextLong();
        if (!hasSession) recentHellos.add(ticket, peer, nowNs);
        Handshake hello = new Handshake(Envelope.HELLO, ticket, peer.call, Salt.NONE, groupSalt, parties);
        send(peer.address, hello.write(secret));
    }

    /** A salt serves one session, or a replayed reply could start that session's nonces again. */
    private void hangUp(Peer peer) {
        if (peer.call != null) calls.remove(peer.call.high());
        peer.call = null;
    }

    void onReply(Handshake reply, long nowNs) {
        Peer peer = calls.get(reply.callerSalt().high());
        if (peer == null || !reply.callerSalt().equals(peer.call)) {
            refusals.replayed++;
            return;
        }
        Session session = add(reply, ++replies, peer.address, nowNs);
        session.confirmation = reply.answer(Envelope.CONFIRM, reply.ticket(), reply.calleeSalt(), groupSalt)
                .write(secret);
        send(peer.address, session.confirmation);
        peer.askedNs = nowNs;
        peer.promptedNs = nowNs;
        use(peer, session);
    }

    void onHello(InetSocketAddress from, Handshake hello) {
        InetSocketAddress caller = callerOf(hello, from);
        if (caller == null) {
            refusals.replayed++;
            return;
        }
        Handshake reply = hello.answer(Envelope.REPLY, ++replies, saltFor(hello, caller), groupSalt);
        send(caller, reply.write(secret));
    }

    /** Returns the session that the caller should now hear from, if the confirmation is of one. */
    @Nullable
    Session onConfirmation(InetSocketAddress from, Handshake confirmation, long nowNs) {
        Session known = byId.get(confirmation.sessionId());
        if (known != null) {
            refusals.replayed++;
            return known.isCaller ? null : known;
        }
        InetSocketAddress caller = callerOf(confirmation, from);
        if (caller != null
                && confirmation.ticket() > lastForgotten
                && confirmation.calleeSalt().equals(saltFor(confirmation, caller))) {
            return add(confirmation, confirmation.ticket(), caller, nowNs);
        }
        refusals.replayed++;
        return null;
    }

    /** Returns where the caller is, if the call is for this port. A member is where the job says, whoever relays it. */
    private @Nullable InetSocketAddress callerOf(Handshake handshake, InetSocketAddress from) {
        if (calls.containsKey(handshake.callerSalt().high())) return null;
        Parties parties = handshake.parties();
        if (parties.caller() == Peer.NO_RANK) return listens() && SealedPort.isAnswerable(wire, from) ? from : null;
        Peer caller = member(parties.caller());
        return caller != null && parties.token() == token && parties.callee() == rank ? caller.address : null;
    }

    /** The callee's salt can be worked out again, so a hello, which may be a replay, leaves no state behind. */
    private Salt saltFor(Handshake handshake, InetSocketAddress caller) {
        byte[] host = caller.getAddress().getAddress();
        byte[] address = ByteBuffer.allocate(Integer.BYTES + host.length)
                .putInt(caller.getPort())
                .put(host)
                .array();
        return Salt.read(ByteBuffer.wrap(secret.derive(Salt.context('s', replySeed, handshake.callerSalt(), address))));
    }

    /**
     * Takes note of a verified datagram, and returns false if a later process has taken its sender's address. A
     * stranger is answered where it spoke last; a member's address stays with its process.
     */
    boolean onHeard(Session session, long nowNs) {
        session.heardNs = nowNs;
        session.confirmation = null;
        Peer peer = peers.computeIfAbsent(session.address, Peer::new);
        Session used = peer.session;
        if (used == null) {
            use(peer, session);
        } else if (used != session) {
            boolean isSameProcess = session.isWithSameProcessAs(used);
            if (!isSameProcess && session.serial < used.serial) {
                refusals.replayed++;
                return false;
            }
            if (peer.rank == Peer.NO_RANK || (isSameProcess && used.confirmation != null)) use(peer, session);
        }
        peer.isUnanswered = false;
        return true;
    }

    private void use(Peer peer, Session session) {
        hangUp(peer);
        peer.session = session;
        onReachable.accept(peer);
    }

    private Session add(Handshake last, long serial, InetSocketAddress address, long nowNs) {
        if (byId.size() >= MAX_SESSIONS) forgetOldest(MAX_SESSIONS / 2, any -> true);
        Session session = new Session(last, serial, address, secret, refusals, nowNs);
        byId.put(session.id, session);
        hasSession = true;
        return session;
    }

    /** Forgets some sessions with strangers, beginning with the one that has been silent longest. */
    void forgetOldest(int most, Predicate<Session> mayGo) {
        List<Session> older = byId.values().stream()
                .filter(session -> !isWithMember(session) && mayGo.test(session))
                .sorted(Comparator.comparingLong(session -> session.heardNs))
                .limit(most)
                .toList();
        for (Session session : older) {
            lastForgotten = Math.max(lastForgotten, session.serial);
            byId.remove(session.id);
            Peer peer = peers.get(session.address);
            if (peer == null || peer.session != session) continue;
            hangUp(peer);
            peers.remove(session.address);
        }
    }

    private boolean isWithMember(Session session) {
        Peer peer = peers.get(session.address);
        return peer != null && peer.rank != Peer.NO_RANK;
    }

    private void send(InetSocketAddress to, DirectBuffer handshake) {
        wire.send(to, handshake, 0, Handshake.BYTES);
    }
}
