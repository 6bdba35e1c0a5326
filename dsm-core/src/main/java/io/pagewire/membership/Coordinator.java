package io.pagewire.membership;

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
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rank 0's side of joining: it collects the other nodes, gives out the free ranks, and tells each where all are. */
final class Coordinator extends Rendezvous {
    private static final int NO_RANK = -1;
    private static final int MAX_ADDRESS_BYTES = 20;
    private static final int MAX_HEADER_BYTES = 12;
    private static final int MISSING_RANKS_NAMED = 16;

    /** An applicant that has missed several turns to ask is gone, and its rank is free for its successor. */
    private static final long OVERDUE_NS = 300_000_000;

    private static final long GONE_NS = 1_000_000_000;

    private record Applicant(InetSocketAddress address, long nonce) {}

    private final long token;
    private final Map<Applicant, Integer> ranks = new LinkedHashMap<>();
    private final Map<Applicant, Long> heardNs = new HashMap<>();
    private final BitSet taken = new BitSet();
    private final List<InetSocketAddress> members;

    Coordinator(
            DsmConfig config,
            Transport transport,
            InetSocketAddress address,
            long token,
            long nowNs,
            Consumer<Roster> onJoined) {
        super(config, transport, nowNs, onJoined);
        this.token = token;
        members = new ArrayList<>(Collections.nCopies(config.nodes(), address));
        taken.set(0);
    }

    @Override
    public boolean knows(InetSocketAddress address) {
        return members.contains(address);
    }

    @Override
    long advance(long nowNs) {
        if (isFull()) start();
        return Scheduler.FOREVER;
    }

    @Override
    DsmException onTimeout() {
        String message = timedOut(whoIsMissing());
        ranks.keySet().forEach(applicant -> answer(applicant, Greeting.REFUSE, message));
        return failure(message);
    }

    @Override
    void onGreeting(InetSocketAddress from, Greeting greeting, long nonce, MessageReader in, long nowNs) {
        if (greeting != Greeting.JOIN) return;
        Applicant applicant = new Applicant(from, nonce);
        if (!ranks.containsKey(applicant)) {
            if (!isJoined()) forgetTheGone(nowNs);
            long nodes = in.getVar();
            int rank = in.getIndex(DsmConfig.MAX_NODES + 1) - 1;
            String objection = objection(nodes, rank, in.getLong(), in.getVar());
            if (objection != null && !isJoined() && isHeldByOverdue(rank, nowNs)) return;
            if (objection != null) {
                answer(applicant, Greeting.REFUSE, "rank 0 refused this node: " + objection);
                return;
            }
            ranks.put(applicant, rank);
            if (rank != NO_RANK) taken.set(rank);
        }
        heardNs.put(applicant, nowNs);
        if (isJoined()) {
            welcome(applicant, ranks.getOrDefault(applicant, NO_RANK));
        } else if (isFull()) {
            start();
        } else {
            answer(applicant, Greeting.WAIT, whoIsMissing());
        }
    }

    private @Nullable String objection(long nodes, int rank, long jobHash, long adaptations) {
        if (jobHash != jobHash()) return "it runs another job (DSM_JOB differs)";
        if (nodes != config.nodes() || rank >= nodes) return "its job has " + config.nodes() + " nodes, not " + nodes;
        if (adaptations != adaptationsOn()) return "DSM_DISABLE differs";
        if (rank != NO_RANK && taken.get(rank)) return "rank " + rank + " is taken";
        return isFull() ? "all " + nodes + " nodes have joined" : null;
    }

    private void forgetTheGone(long nowNs) {
        heardNs.entrySet().removeIf(heard -> {
            if (nowNs - heard.getValue() < paced(GONE_NS)) return false;
            Integer rank = ranks.remove(heard.getKey());
            if (rank != null && rank != NO_RANK) taken.clear(rank);
            return true;
        });
    }

    private boolean isHeldByOverdue(int rank, long nowNs) {
        return heardNs.entrySet().stream()
                .anyMatch(heard ->
                        ranks.getOrDefault(heard.getKey(), 0) == rank && nowNs - heard.getValue() > paced(OVERDUE_NS));
    }

    private boolean isFull() {
        return ranks.size() + 1 == config.nodes();
    }

    private void start() {
        ranks.replaceAll((applicant, wanted) -> {
            int rank = wanted == NO_RANK ? taken.nextClearBit(0) : wanted;
            taken.set(rank);
            members.set(rank, applicant.address);
            return rank;
        });
        ranks.forEach(this::welcome);
        join(new Roster(token, 0, List.copyOf(members)));
    }

    private void welcome(Applicant applicant, int rank) {
        for (int next = 0; next < members.size(); ) {
            MessageWriter out = begin(Greeting.WELCOME, applicant.nonce)
                    .putLong(token)
                    .putVar(rank)
                    .putVar(next);
            InetAddress host = null;
            do {
                InetSocketAddress member = members.get(next++);
                boolean isRepeated = member.getAddress().equals(host);
                host = member.getAddress();
                out.putBlob(isRepeated ? new byte[0] : host.getAddress()).putVar(member.getPort());
            } while (next < members.size() && out.length() + MAX_ADDRESS_BYTES <= transport.maxGreetingBytes());
            send(applicant.address, out);
        }
    }

    private void answer(Applicant applicant, Greeting greeting, String text) {
        String fitting = text.substring(0, Math.min(text.length(), transport.maxGreetingBytes() - MAX_HEADER_BYTES));
        send(applicant.address, begin(greeting, applicant.nonce).putText(fitting));
    }

    private String whoIsMissing() {
        BitSet missing = new BitSet();
        missing.set(0, config.nodes());
        missing.andNot(taken);
        String count = (ranks.size() + 1) + " of " + config.nodes() + " nodes have joined";
        if (ranks.containsValue(NO_RANK)) return count;
        return count + "; missing rank "
                + missing.stream()
                        .limit(MISSING_RANKS_NAMED)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(", "))
                + (missing.cardinality() > MISSING_RANKS_NAMED ? " and more" : "");
    }
}
