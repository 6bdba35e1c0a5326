package io.pagewire.membership;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.net.Transport;
import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The side of joining for every node but rank 0: it asks until it has every member's address. */
final class Joiner extends Rendezvous {
    private static final long UNANSWERED_RETRY_NS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long ANSWERED_RETRY_NS = TimeUnit.MILLISECONDS.toNanos(100);

    private final InetSocketAddress coordinator;
    private final long nonce;
    private final SortedMap<Integer, InetSocketAddress> members = new TreeMap<>();
    private String state;
    private long retryNs = UNANSWERED_RETRY_NS;
    private long nextAskNs;

    Joiner(
            DsmConfig config,
            Transport transport,
            InetSocketAddress coordinator,
            long nonce,
            long nowNs,
            Consumer<Roster> onJoined) {
        super(config, transport, nowNs, onJoined);
        this.coordinator = coordinator;
        this.nonce = nonce;
        state = "no rank 0 answers at " + coordinator.getHostString() + ":" + coordinator.getPort();
        nextAskNs = nowNs;
    }

    @Override
    public boolean knows(InetSocketAddress address) {
        return false;
    }

    @Override
    long advance(long nowNs) {
        if (nowNs - nextAskNs >= 0) {
            send(
                    coordinator,
                    begin(Greeting.JOIN, nonce)
                            .putVar(config.nodes())
                            .putVar(config.rank().orElse(-1) + 1L)
                            .putLong(jobHash())
                            .putVar(adaptationsOn()));
            // Nodes that have joined already count this one's silence, should its welcome have been lost.
            nextAskNs = nowNs + Math.min(paced(retryNs), config.failureTimeout().toNanos() / 4);
        }
        return nextAskNs - nowNs;
    }

    @Override
    DsmException onTimeout() {
        return failure(timedOut(state));
    }

    @Override
    void onGreeting(InetSocketAddress from, Greeting greeting, long answered, MessageReader in, long nowNs) {
        if (answered != nonce || isJoined()) return;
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
        InetAddress host = null;
        for (int next = in.getIndex(config.nodes()); next < config.nodes() && in.remaining() > 0; next++) {
            try {
                byte[] address = in.getBlob();
                if (address.length > 0 || host == null) host = InetAddress.getByAddress(address);
                members.put(next, new InetSocketAddress(host, in.getIndex(1 << 16)));
            } catch (UnknownHostException e) {
                throw new MalformedMessageException("an address has the wrong length");
            }
        }
        if (members.size() == config.nodes()) join(new Roster(token, rank, List.copyOf(members.values())));
    }
}
