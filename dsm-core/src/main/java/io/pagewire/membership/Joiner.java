package io.pagewire.membership;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.net.SocketAddresses;
import io.pagewire.net.Transport;
import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The side of joining for every node but rank 0: it asks until it has every member's address. */
final class Joiner extends Rendezvous {
    private static final long UNANSWERED_RETRY_NS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long ANSWERED_RETRY_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private final long nonce;
    private final SortedMap<Integer, InetSocketAddress> members = new TreeMap<>();
    private @Nullable String state;
    private long retryNs = UNANSWERED_RETRY_NS;
    private long nextAskNs;
    private long answeredNs;

    Joiner(
            DsmConfig config,
            Transport transport,
            InetSocketAddress own,
            Whereabouts whereabouts,
            long nonce,
            long nowNs,
            Consumer<Roster> onJoined) {
        super(config, transport, own, whereabouts, nowNs, onJoined);
        this.nonce = nonce;
        nextAskNs = nowNs;
    }

    @Override
    public boolean knows(InetSocketAddress address) {
        return false;
    }

    @Override
    long advance(long nowNs) {
        if (nowNs - nextAskNs >= 0) {
            ask(nonce);
            // Nodes that have joined already count this one's silence, should its welcome have been lost.
            nextAskNs = nowNs + Math.min(paced(retryNs), config.failureTimeout().toNanos() / 4);
        }
        return nextAskNs - nowNs;
    }

    @Override
    DsmException onTimeout(long nowNs) {
        if (state != null) {
            long silentNs = nowNs - answeredNs;
            if (silentNs < paced(GONE_NS)) return failure(timedOut(state));
            return failure(timedOut("rank 0 stopped answering " + TimeUnit.NANOSECONDS.toSeconds(silentNs)
                    + " s ago; it last said: " + state));
        }
        if (!whereabouts.trouble().isEmpty()) return failure(timedOut(whereabouts.trouble()));
        return failure(timedOut("no rank 0 answers at "
                + whereabouts.coordinators().stream()
                        .map(SocketAddresses::describe)
                        .collect(Collectors.joining(" or "))));
    }

    @Override
    void onGreeting(InetSocketAddress from, Greeting greeting, long answered, MessageReader in, long nowNs) {
        if (answered != nonce || isJoined()) return;
        answeredNs = nowNs;
        switch (greeting) {
            case WAIT -> {
                state = in.getText();
                retryNs = ANSWERED_RETRY_NS;
            }
            case WELCOME -> onWelcome(in);
            case REFUSE -> throw failure(in.getText());
            case JOIN -> throw new MalformedMessageException("only rank 0 admits nodes");
        }
    }

    private void onWelcome(MessageReader in) {
        long token = in.getLong();
        int rank = in.getIndex(config.nodes());
        Neighbours neighbours = Neighbours.read(in, config.nodes());
        InetAddress host = null;
        for (int next = in.getIndex(config.nodes()); next < config.nodes() && in.remaining() > 0; next++) {
            InetSocketAddress member = Addresses.read(in, host);
            members.put(next, member);
            host = member.getAddress();
        }
        if (members.size() == config.nodes()) join(new Roster(token, rank, List.copyOf(members.values()), neighbours));
    }
}
