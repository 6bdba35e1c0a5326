package io.pagewire.membership;

import static io.pagewire.membership.Request.NO_RANK;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.net.Scheduler;
import io.pagewire.net.Transport;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rank 0's side of joining: it collects the other nodes, gives out the free ranks, and tells each where all are. */
final class Coordinator extends Rendezvous {
    private static final int MAX_HEADER_BYTES = 12;
    private static final int MOST_NAMED = 16;

    /** An applicant that has missed several turns to ask is gone, and its rank is free for its successor. */
    private static final long OVERDUE_NS = 300_000_000;

    private static final long RIVAL_CHECK_NS = 200_000_000;

    /** How long a full job waits for all its nodes to be heard in one IP version. */
    private static final long ONE_VERSION_NS = 2_000_000_000;

    private final long token;
    private final long ownNonce;
    private final Map<Long, Applicant> byNonce = new LinkedHashMap<>();
    private final BitSet taken = new BitSet();

    /** Some of those that came and fell silent, and have no successor. */
    private final List<Applicant> gone = new ArrayList<>();

    /** From rank 1 on, once all have come. */
    private final List<Applicant> members = new ArrayList<>();

    private final Map<Long, List<Site>> sitesByKernel = new HashMap<>();
    private final Map<Site, Neighbours> neighbours = new HashMap<>();
    private long nextCheckNs;
    private long admittedNs;

    Coordinator(
            DsmConfig config,
            Transport transport,
            InetSocketAddress own,
            Whereabouts whereabouts,
            long token,
            long nowNs,
            Consumer<Roster> onJoined) {
        super(config, transport, own, whereabouts, nowNs, onJoined);
        this.token = token;
        ownNonce = Long.hashCode(token);
        nextCheckNs = nowNs;
        taken.set(0);
        transport.keepListening();
    }

    @Override
    public boolean knows(InetSocketAddress address) {
        return members.stream().anyMatch(member -> member.address.equals(address));
    }

    /** A coordinator's address that is not this port's either leads back here, or to the real rank 0. */
    @Override
    long advance(long nowNs) {
        if (!isJoined() && isReady(nowNs)) start();
        if (isJoined() || whereabouts.coordinators().contains(own)) return Scheduler.FOREVER;
        if (nowNs - nextCheckNs >= 0) {
            ask(ownNonce);
            nextCheckNs = nowNs + RIVAL_CHECK_NS;
        }
        return nextCheckNs - nowNs;
    }

    @Override
    DsmException onTimeout(long nowNs) {
        forgetTheGone(nowNs);
        String message = timedOut(progress());
        byNonce.values().forEach(applicant -> answer(applicant.address, applicant.nonce, Greeting.REFUSE, message));
        String trouble = whereabouts.trouble();
        return failure(byNonce.isEmpty() && gone.isEmpty() && !trouble.isEmpty() ? message + "; " + trouble : message);
    }

    @Override
    void onGreeting(InetSocketAddress from, Greeting greeting, long nonce, MessageReader in, long nowNs) {
        if (nonce == ownNonce) {
            if (greeting == Greeting.REFUSE && !isJoined()) throw failure(in.getText());
            return;
        }
        if (greeting != Greeting.JOIN) return;
        Applicant applicant = byNonce.get(nonce);
        if (applicant == null || !applicant.address.equals(from)) applicant = admit(from, nonce, in, nowNs);
        if (applicant == null) return;
        applicant.heardNs = nowNs;
        if (isJoined()) {
            welcome(applicant);
            return;
        }
        forgetTheGone(nowNs);
        if (isReady(nowNs)) {
            start();
        } else {
            answer(from, nonce, Greeting.WAIT, progress());
        }
    }

    private @Nullable Applicant admit(InetSocketAddress from, long nonce, MessageReader in, long nowNs) {
        String version = Version.read(in);
        if (!version.equals(Version.OURS)) {
            refuse(
                    from,
                    nonce,
                    "it runs another version of Pagewire (protocol " + Version.OURS + ", not " + version + ")");
            return null;
        }
        Request request = Request.read(in);
        if (!isJoined()) forgetTheGone(nowNs);
        Applicant applicant = new Applicant(from, nonce, request);
        Applicant known = byNonce.get(nonce);
        if (known != null) {
            // A node that asks at several addresses keeps the first, for as long as that works.
            known.alsoAskedAs(applicant);
            return null;
        }
        String objection = objection(request);
        if (objection != null) {
            if (isJoined() || !isHeldByOverdue(request.rank(), nowNs)) refuse(from, nonce, objection);
            return null;
        }
        byNonce.put(nonce, applicant);
        admittedNs = nowNs;
        if (!gone.isEmpty()) {
            gone.removeIf(old -> old.nonce == nonce || (old.rank != NO_RANK && old.rank == applicant.rank));
        }
        if (applicant.rank != NO_RANK) taken.set(applicant.rank);
        return applicant;
    }

    private @Nullable String objection(Request request) {
        long nodes = request.nodes();
        int rank = request.rank();
        if (request.jobHash() != jobHash()) return "it runs another job (DSM_JOB differs)";
        if (nodes != config.nodes() || rank >= nodes) return "its job has " + config.nodes() + " nodes, not " + nodes;
        if (request.adaptations() != adaptationsOn()) return "DSM_DISABLE differs";
        if (rank != NO_RANK && taken.get(rank)) return "rank " + rank + " is taken";
        return isFull() ? "all " + nodes + " nodes have joined" : null;
    }

    private void forgetTheGone(long nowNs) {
        for (Iterator<Applicant> all = byNonce.values().iterator(); all.hasNext(); ) {
            Applicant applicant = all.next();
            if (nowNs - applicant.heardNs < paced(GONE_NS)) continue;
            all.remove();
            if (applicant.rank != NO_RANK) taken.clear(applicant.rank);
            if (gone.size() <= MOST_NAMED) gone.add(applicant);
        }
    }

    private boolean isHeldByOverdue(int rank, long nowNs) {
        return byNonce.values().stream()
                .anyMatch(applicant -> applicant.rank == rank && nowNs - applicant.heardNs > paced(OVERDUE_NS));
    }

    private boolean isFull() {
        return byNonce.size() + 1 == config.nodes();
    }

    /** Nodes of a mixed roster may not reach each other, so it is the last resort. */
    private boolean isReady(long nowNs) {
        return isFull() && (moveAllTo(false) || moveAllTo(true) || nowNs - admittedNs >= paced(ONE_VERSION_NS));
    }

    /** Takes each node's address in one IP version, if all have one. */
    private boolean moveAllTo(boolean ipv6) {
        List<Applicant> moved = new ArrayList<>();
        for (Applicant applicant : byNonce.values()) {
            Applicant there = applicant.over(ipv6);
            if (there == null) return false;
            moved.add(there);
        }
        for (Applicant applicant : moved) byNonce.put(applicant.nonce, applicant);
        return true;
    }

    private void start() {
        for (Applicant applicant : byNonce.values()) {
            if (applicant.rank == NO_RANK) applicant.rank = taken.nextClearBit(0);
            taken.set(applicant.rank);
            members.add(applicant);
        }
        members.sort(Comparator.comparingInt(member -> member.rank));
        sitesByKernel.putAll(
                Stream.concat(Stream.of(whereabouts.site()), members.stream().map(member -> member.request.site()))
                        .collect(Collectors.groupingBy(Site::kernel)));
        byNonce.values().forEach(this::welcome);
        List<InetSocketAddress> addresses = Stream.concat(
                        Stream.of(own), members.stream().map(member -> member.address))
                .toList();
        join(new Roster(token, 0, addresses, neighboursOf(whereabouts.site())));
    }

    private Neighbours neighboursOf(Site site) {
        return neighbours.computeIfAbsent(
                site, key -> Neighbours.of(key, Objects.requireNonNull(sitesByKernel.get(key.kernel()))));
    }

    private void welcome(Applicant applicant) {
        for (int next = 0; next < config.nodes(); ) {
            MessageWriter out =
                    begin(Greeting.WELCOME, applicant.nonce).putLong(token).putVar(applicant.rank);
            neighboursOf(applicant.request.site()).write(out);
            out.putVar(next);
            InetAddress host = null;
            do {
                InetSocketAddress member = addressOf(next++, applicant.request.dialled());
                Addresses.write(out, member, host);
                host = member.getAddress();
            } while (next < config.nodes() && out.length() + Addresses.MAX_BYTES <= transport.maxGreetingBytes());
            send(applicant.address, out);
        }
    }

    /** Returns a member's address for a node that has reached this host at {@code dialled}. */
    private InetSocketAddress addressOf(int rank, InetSocketAddress dialled) {
        if (rank == 0) return dialled;
        Applicant member = members.get(rank - 1);
        return member.isBesideRankZero
                ? new InetSocketAddress(dialled.getAddress(), member.address.getPort())
                : member.address;
    }

    private void refuse(InetSocketAddress to, long nonce, String objection) {
        answer(to, nonce, Greeting.REFUSE, "rank 0 refused this node: " + objection);
    }

    private void answer(InetSocketAddress to, long nonce, Greeting greeting, String text) {
        String fitting = text.substring(0, Math.min(text.length(), transport.maxGreetingBytes() - MAX_HEADER_BYTES));
        send(to, begin(greeting, nonce).putText(fitting));
    }

    private String progress() {
        if (isFull()) return "all nodes have come, but some by IPv4 alone and some by IPv6 alone";
        if (gone.isEmpty()) return whoIsMissing();
        return whoIsMissing() + "; came but stopped asking: "
                + list(gone.stream().map(Applicant::toString), gone.size());
    }

    private String whoIsMissing() {
        BitSet missing = new BitSet();
        missing.set(0, config.nodes());
        missing.andNot(taken);
        int present = byNonce.size() + 1;
        int unranked = present - taken.cardinality();
        String count = present + " of " + config.nodes() + " nodes have joined; ";
        String ranks = list(missing.stream().mapToObj(Integer::toString), missing.cardinality());
        if (unranked == 0) return count + "missing rank " + ranks;
        Stream<String> addresses = byNonce.values().stream()
                .filter(applicant -> applicant.rank == NO_RANK)
                .map(Applicant::toString);
        return count + "nobody asked for rank " + ranks + "; without a rank came " + list(addresses, unranked);
    }

    private static String list(Stream<String> items, int count) {
        return items.limit(MOST_NAMED).collect(Collectors.joining(", ")) + (count > MOST_NAMED ? " and more" : "");
    }
}
