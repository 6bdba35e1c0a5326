package io.pagewire.node;

import io.pagewire.Adaptation;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.membership.Ending;
import io.pagewire.membership.Rendezvous;
import io.pagewire.membership.Roster;
import io.pagewire.membership.Whereabouts;
import io.pagewire.net.DatagramPort;
import io.pagewire.net.Machine;
import io.pagewire.net.Transport;
import io.pagewire.net.reliable.ReliableTransport;
import io.pagewire.net.secure.MismatchException;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A node's whole stack through its life: joining, running, ending. Whatever goes wrong inside it ends the job. */
final class NodeMachine implements Machine, Transport.Receiver {
    final Transport transport;
    final Ending ending;
    final Rendezvous rendezvous;

    private final DsmConfig config;
    private final Tuning tuning;
    private @Nullable Protocols protocols;
    private long nowNs;
    private boolean retired;

    NodeMachine(
            DsmConfig config, Tuning tuning, DatagramPort port, Whereabouts whereabouts, long random, long startNs) {
        this.config = config;
        this.tuning = tuning;
        nowNs = startNs;
        transport = new ReliableTransport(port, this, config.isEnabled(Adaptation.MULTICAST));
        ending = new Ending(transport);
        rendezvous = Rendezvous.of(config, transport, port.address(), whereabouts, random, startNs, this::onJoined);
    }

    /** Returns the state machines, once this node has joined. */
    @Nullable
    Protocols protocols() {
        return protocols;
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long atNs) {
        nowNs = atNs;
        transport.onDatagram(from, buffer, offset, length, atNs);
    }

    @Override
    public void onMessage(int from, DirectBuffer buffer, int offset, int length) {
        if (protocols == null || ending.isOver()) return;
        try {
            protocols.post.deliver(from, buffer, offset, length);
        } catch (RuntimeException | Error e) {
            // Caught below the transport, which must stay whole to carry the abort.
            onError(e);
        }
    }

    @Override
    public void onGreeting(InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
        // A job that is winding down stays silent: the greeting may be meant for the next one on this port.
        if (ending.isOver() || (protocols != null && protocols.departures.hasBegun() && !rendezvous.knows(from))) {
            return;
        }
        try {
            rendezvous.onGreeting(from, buffer, offset, length, nowNs);
        } catch (RuntimeException e) {
            onError(e);
        }
    }

    @Override
    public boolean hasWork() {
        if (ending.isOver()) return ending.hasWork() || transport.hasWork();
        return transport.hasWork() || (protocols != null && protocols.hasWork());
    }

    @Override
    public long poll(long atNs) {
        nowNs = atNs;
        if (!ending.isOver()) {
            try {
                long delayNs = protocols == null ? rendezvous.poll(atNs) : Long.MAX_VALUE;
                if (protocols != null) delayNs = protocols.poll(atNs);
                if (!ending.isOver()) {
                    delayNs = Math.min(delayNs, transport.poll(atNs));
                    if (protocols != null) protocols.coherence.onSent();
                    return delayNs;
                }
            } catch (RuntimeException | Error e) {
                onError(e);
            }
        }
        if (protocols != null && !retired) protocols.retire();
        retired = true;
        return ending.poll(atNs);
    }

    @Override
    public void onError(Throwable error) {
        ending.fail(asFailure(error, "failed"));
    }

    @Override
    public boolean isFinished() {
        return ending.isFinished();
    }

    /** One of our own exceptions keeps its reason and rank, so that a symptom is never taken for the first cause. */
    DsmException asFailure(Throwable cause, String verb) {
        if (cause instanceof DsmException failure) return failure;
        if (cause instanceof MismatchException mismatch) {
            return new DsmException(Reason.JOIN, DsmException.NO_RANK, String.valueOf(mismatch.getMessage()));
        }
        int rank = protocols == null ? config.rank().orElse(DsmException.NO_RANK) : protocols.post.rank();
        return new DsmException(Reason.ABORTED, rank, "rank " + rank + " " + verb + ": " + cause, cause);
    }

    private void onJoined(Roster roster) {
        protocols = new Protocols(config, tuning, roster, transport, ending, nowNs);
        transport.open(roster.token(), roster.rank(), roster.members(), nowNs);
    }
}
