package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.DatagramSink;
import io.pagewire.net.Scheduler;
import io.pagewire.net.SenderNaming;
import io.pagewire.net.Transport;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.secure.Mismatches;
import io.pagewire.net.secure.SealedPort;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** A {@link Transport} over one datagram port. It sorts what arrives, and visits only the links that have work. */
public final class ReliableTransport implements Transport {
    private static final long TRIM_PERIOD_NS = 1_000_000_000;

    private final DatagramPort port;
    private final @Nullable SealedPort sealed;
    private final Mismatches mismatches;
    private final SenderNaming naming;
    private final Receiver receiver;
    private final Counters counters = new Counters();
    private final ChunkPool pool;
    private final Datagram arrived = new Datagram();
    private final EarlyDatagrams early = new EarlyDatagrams(counters);
    private final Datagram arrivedFromGroup = new Datagram();
    private final DatagramSink groupSink = this::onGroupDatagram;
    private final Group group;
    private final Outlet outlet;
    private final List<Link> audience = new ArrayList<>();
    private final List<Link> usedLinks = new ArrayList<>();

    /** Links with new messages. They have a list of their own, so that arrivals do not disturb their order. */
    private final LinkList sentTo = new LinkList(0);

    private final LinkList due = new LinkList(1);
    private final LinkTimers timers = new LinkTimers();
    private boolean isTrimPending;
    private long trimDeadlineNs;
    private List<InetSocketAddress> members = List.of();
    private Link[] links = {};
    private CreditPool credits;
    private GroupSender groupSender;
    private Addressees addressees = new Addressees(1);
    private int firstCreditBytes;
    private long token;
    private int rank;
    private long openedNs;
    private boolean wasGreeted;
    private long polledNs;

    public ReliableTransport(DatagramPort port, Transport.Receiver receiver) {
        this(port, receiver, true);
    }

    /** Without {@code multicast}, the transport neither sends to a group nor joins one. */
    public ReliableTransport(DatagramPort port, Transport.Receiver receiver, boolean multicast) {
        this.port = port;
        sealed = SealedPort.orNull(port);
        mismatches = Mismatches.of(port);
        naming = new SenderNaming(port);
        this.receiver = receiver;
        pool = new ChunkPool(port);
        group = new Group(port, multicast);
        outlet = new Outlet(port, group, counters);
        groupSender = new GroupSender(group, outlet, 1, usedLinks, due::add);
        credits = new CreditPool(port.receiveBufferBytes(), 1);
    }

    @Override
    public void greet(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        checkLength("greeting", length, maxGreetingBytes());
        Datagram greeting = outlet.begin(Datagram.GREETING, Datagram.GREETING_HEADER_BYTES + length);
        greeting.bytes().putBytes(greeting.payloadOffset(), buffer, offset, length);
        outlet.send(to, length);
    }

    @Override
    public void keepListening() {
        if (sealed != null) sealed.keepListening();
    }

    @Override
    public int maxGreetingBytes() {
        return port.sureDatagramBytes() - Datagram.GREETING_HEADER_BYTES;
    }

    @Override
    public Optional<String> lastMismatch() {
        return Optional.ofNullable(mismatches.lastTurnedAway())
                .or(() -> Optional.ofNullable(wasGreeted ? null : mismatches.lastNotice()));
    }

    @Override
    public void open(long token, int rank, List<InetSocketAddress> members, long nowNs) {
        if (isOpen()) throw new IllegalStateException("the transport is already open");
        this.rank = Objects.checkIndex(rank, members.size());
        this.token = token;
        this.members = List.copyOf(members);
        openedNs = nowNs;
        naming.expectStrangers(nowNs);
        links = new Link[members.size()];
        credits = new CreditPool(port.receiveBufferBytes(), members.size());
        int assumedBufferBytes = Math.min(port.receiveBufferBytes(), CreditPool.USUAL_BUFFER_BYTES);
        firstCreditBytes = new CreditPool(assumedBufferBytes, members.size()).baseBytes();
        outlet.open(token, rank);
        group.open(token, rank, members.size());
        groupSender = new GroupSender(group, outlet, members.size(), usedLinks, due::add);
        addressees = new Addressees(members.size());
        if (sealed != null) sealed.onJoined(token, rank, this.members, addressees.filteredBytes());
        // Every member talks to rank 0. Other paths are probed when they are needed.
        if (rank != 0 && port.sureDatagramBytes() < port.maxDatagramBytes()) {
            link(0).sender.path.onDemand(nowNs);
            due.add(link(0));
        }
    }

    @Override
    public void send(int to, DirectBuffer buffer, int offset, int length) {
        checkLength("message", length, MAX_MESSAGE_BYTES);
        buffer.boundsCheck(offset, length);
        Link link = link(to);
        link.sender.enqueue(buffer, offset, length);
        sentTo.add(link);
    }

    @Override
    public MutableDirectBuffer claim(int to, int length) {
        if (!Transport.isClaimable(length)) throw new IllegalArgumentException(length + " bytes cannot be claimed");
        Link link = link(to);
        sentTo.add(link);
        return link.sender.claim(length);
    }

    @Override
    public void multicast(BitSet to, DirectBuffer buffer, int offset, int length) {
        // A wrong member must be refused before any other has the message.
        for (int member = to.nextSetBit(0); member >= 0; member = to.nextSetBit(member + 1)) checkPeer(member);
        audience.clear();
        boolean mayShare = length >= GroupSender.MIN_MESSAGE_BYTES && groupSender.pays(to.cardinality());
        for (int member = to.nextSetBit(0); member >= 0; member = to.nextSetBit(member + 1)) {
            send(member, buffer, offset, length);
            if (mayShare && links[member].groupPeer.isReachable(polledNs)) audience.add(links[member]);
        }
        if (mayShare) groupSender.share(audience, length);
    }

    @Override
    public boolean multicastsTo(int members) {
        return groupSender.pays(members) && groupSender.pays(groupSender.reachablePeers(polledNs));
    }

    @Override
    public void ping(int to) {
        ping(link(to));
    }

    private void ping(Link link) {
        link.ping();
        due.add(link);
    }

    @Override
    public void acknowledgeNow() {
        for (int i = 0; i < timers.size(); i++) {
            if (timers.get(i).isAckOwed()) ping(timers.get(i));
        }
    }

    @Override
    public long lastHeardNs(int member) {
        Link link = links[member];
        return link == null ? openedNs : link.lastHeardNs();
    }

    @Override
    public long unacknowledgedBytes() {
        return counters.unacknowledgedBytes;
    }

    @Override
    public BitSet awaited() {
        BitSet awaited = new BitSet();
        for (Link link : usedLinks) awaited.set(link.rank, link.sender.hasUnacknowledged());
        return awaited;
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        replayEarly(nowNs);
        arrived.wrap(buffer, offset, length);
        switch (arrived.inspect(sealed != null)) {
            case FOREIGN -> onForeign(from, buffer, offset, length, nowNs);
            case MALFORMED -> counters.malformed++;
            case SOUND -> {
                if (arrived.has(Datagram.GROUP)) {
                    counters.malformed++;
                } else if (arrived.has(Datagram.GREETING)) {
                    onGreeting(from, nowNs, buffer, offset + arrived.payloadOffset());
                } else if (isOpen()) {
                    naming.relax(nowNs);
                    dispatch(nowNs);
                } else {
                    early.keep(arrived);
                }
            }
        }
    }

    private void onForeign(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        counters.foreign++;
        long unanswered = wasGreeted || isOpen() ? 0 : counters.datagrams;
        if (!mismatches.onUnreadable(from, buffer, offset, length, unanswered, nowNs)) return;
        naming.expectStrangers(nowNs);
    }

    /** Only greetings need their sender's address. */
    private void onGreeting(InetSocketAddress from, long nowNs, DirectBuffer buffer, int payloadOffset) {
        wasGreeted = true;
        naming.expectStrangers(nowNs);
        if (from.equals(DatagramPort.UNNAMED)) return;
        if (port.maySendTo(from)) {
            receiver.onGreeting(from, buffer, payloadOffset, arrived.payloadBytes());
        } else {
            counters.foreign++;
        }
    }

    /** Not part of {@link #open}, whose caller may not yet be ready for messages. */
    private void replayEarly(long nowNs) {
        while (hasEarly()) {
            DirectBuffer datagram = early.take();
            arrived.wrap(datagram, 0, datagram.capacity());
            dispatch(nowNs);
        }
    }

    private void dispatch(long nowNs) {
        if (arrived.token() != token || (sealed != null && arrived.receiver() != rank)) {
            counters.foreign++;
        } else if (!isPeer(arrived.rank())) {
            counters.malformed++;
        } else if (arrived.isMtuProbe()) {
            onMtuProbe(arrived.rank(), nowNs);
        } else {
            // First, or this datagram's answer would report as missing what only lies in the other socket.
            if (arrived.has(Datagram.READ_GROUP)) group.drain(groupSink, nowNs);
            Link link = beforeArrival(arrived.rank(), nowNs);
            if (arrived.has(Datagram.JOIN_GROUP)) {
                group.join();
                ping(link);
            }
            afterArrival(link, link.onDatagram(arrived, nowNs), nowNs);
        }
    }

    /** Answering takes no link, so rank 0 keeps nothing for the members that only probe it. */
    private void onMtuProbe(int peer, long nowNs) {
        if (arrived.position() == 0) {
            int arrivedBytes = arrived.length();
            outlet.sendMtuProbe(members.get(peer), arrived.serial(), arrivedBytes, Datagram.HEADER_BYTES);
        } else if (links[peer] != null && links[peer].onMtuAnswer(arrived, nowNs)) {
            due.add(links[peer]);
        } else {
            counters.malformed++;
        }
    }

    private void onGroupDatagram(
            InetSocketAddress unusedFrom, DirectBuffer buffer, int offset, int length, long nowNs) {
        Datagram datagram = arrivedFromGroup;
        datagram.wrap(buffer, offset, length);
        if (datagram.showsOtherToken(token)) {
            counters.foreign++;
            return;
        }
        // Before the checksum, which is most of the cost.
        if (Addressees.omits(datagram.bytes(), rank)) return;
        boolean isSound = datagram.inspect(sealed != null) == Datagram.Verdict.SOUND;
        if (isSound && datagram.has(Datagram.GROUP) && isPeer(datagram.rank())) {
            Link link = beforeArrival(datagram.rank(), nowNs);
            afterArrival(link, link.onGroupDatagram(datagram, addressees.position(datagram, rank), nowNs), nowNs);
        } else {
            counters.malformed++;
        }
    }

    private Link beforeArrival(int peer, long nowNs) {
        Link link = link(peer);
        // Listed first, so that a message's handler can ask for its acknowledgement to go now.
        watch(link, LinkReceiver.ACK_DELAY_NS, nowNs);
        return link;
    }

    private void afterArrival(Link link, boolean madeSense, long nowNs) {
        if (!madeSense) counters.malformed++;
        long delayNs = link.delayNs(nowNs);
        if (delayNs <= 0 || link.sender.hasBacklog()) due.add(link);
        else watch(link, delayNs, nowNs);
        if (pool.hasSurplus() || link.reader.hasSurplus()) scheduleTrim(nowNs);
        link.reader.rethrowFailure();
    }

    @Override
    public boolean hasWork() {
        return !sentTo.isEmpty() || !due.isEmpty() || hasEarly() || groupSender.isOwnEchoUnread();
    }

    @Override
    public long poll(long nowNs) {
        polledNs = nowNs;
        replayEarly(nowNs);
        if (groupSender.isOwnEchoUnread()) {
            groupSender.onOwnEchoRead();
            group.drain(groupSink, nowNs);
        }
        while (!sentTo.isEmpty()) flush(sentTo.take(), nowNs);
        while (timers.delayNs(nowNs) <= 0) due.add(timers.takeFirst());
        while (!due.isEmpty()) flush(due.take(), nowNs);
        if (isTrimPending && nowNs - trimDeadlineNs >= 0) trim(nowNs);
        return Math.min(timers.delayNs(nowNs), isTrimPending ? trimDeadlineNs - nowNs : Scheduler.FOREVER);
    }

    @Override
    public TransportCounts counts() {
        return counters.snapshot(sealed);
    }

    /** Returns the length of the largest datagram that now goes to a member. */
    public int datagramBytesTo(int member) {
        checkPeer(member);
        return links[member] == null ? port.sureDatagramBytes() : links[member].sender.path.bytes();
    }

    /** Returns the memory that is kept for later messages. */
    long retainedBytes() {
        return pool.retainedBytes()
                + usedLinks.stream()
                        .mapToLong(link -> link.reader.retainedBytes())
                        .sum();
    }

    private void flush(Link link, long nowNs) {
        link.flush(groupSender, nowNs);
        watch(link, link.delayNs(nowNs), nowNs);
    }

    private void watch(Link link, long delayNs, long nowNs) {
        if (delayNs != Scheduler.FOREVER) timers.watch(link, nowNs + delayNs);
    }

    private void scheduleTrim(long nowNs) {
        if (!isTrimPending) trimDeadlineNs = nowNs + TRIM_PERIOD_NS;
        isTrimPending = true;
    }

    private void trim(long nowNs) {
        isTrimPending = false;
        pool.trim();
        if (pool.hasSurplus()) scheduleTrim(nowNs);
        for (Link link : usedLinks) {
            link.sender.trim();
            link.reader.trim();
            if (link.reader.hasSurplus()) scheduleTrim(nowNs);
        }
    }

    private void checkPeer(int peer) {
        if (!isOpen()) throw new IllegalStateException("the transport is not open");
        if (!isPeer(peer)) {
            throw new IllegalArgumentException(peer + " is not a peer of rank " + rank + " of " + links.length);
        }
    }

    private Link link(int peer) {
        checkPeer(peer);
        if (links[peer] == null) {
            MessageReader reader = new MessageReader(peer, receiver);
            links[peer] = new Link(
                    peer,
                    members.get(peer),
                    outlet,
                    new LinkSender(pool, counters, port, firstCreditBytes),
                    new LinkReceiver(reader, pool, credits, counters),
                    reader,
                    openedNs);
            usedLinks.add(links[peer]);
        }
        return links[peer];
    }

    private boolean isOpen() {
        return links.length > 0;
    }

    private boolean hasEarly() {
        return !early.isEmpty() && isOpen();
    }

    private boolean isPeer(int member) {
        return member >= 0 && member < links.length && member != rank;
    }

    private static void checkLength(String what, int length, int maxLength) {
        if (length < 0 || length > maxLength) {
            throw new IllegalArgumentException("a " + what + " has 0 to " + maxLength + " bytes, not " + length);
        }
    }
}
