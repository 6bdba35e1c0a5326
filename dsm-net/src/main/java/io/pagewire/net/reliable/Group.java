package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.DatagramSink;
import io.pagewire.net.GroupPort;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** This node's access to its job's group, opened on first use. What fails is given up for good. */
final class Group {
    private final DatagramPort port;
    private @Nullable GroupPort opened;
    private Membership membership;
    private boolean maySend;
    private boolean hasLogged;
    private long token;
    private int rank;

    Group(DatagramPort port, boolean isEnabled) {
        this.port = port;
        maySend = isEnabled;
        membership = isEnabled ? Membership.ABSENT : Membership.UNABLE;
    }

    void open(long token, int rank, int members) {
        this.token = token;
        this.rank = rank;
        if (members <= 2) membership = Membership.UNABLE;
    }

    Membership membership() {
        return membership;
    }

    /** Returns whether sending is allowed and not known to fail. */
    boolean maySend() {
        return maySend;
    }

    /** Returns the port to send on, if there is one. */
    @Nullable
    GroupPort forSending() {
        try {
            return maySend ? opened() : null;
        } catch (IOException e) {
            onFailedSend(e);
            return null;
        }
    }

    void flush() {
        try {
            opened().flush();
        } catch (IOException e) {
            onFailedSend(e);
        }
    }

    void join() {
        if (membership != Membership.ABSENT) return;
        try {
            membership = opened().join(Addressees.filter(token, rank)) ? Membership.FILTERED : Membership.UNFILTERED;
        } catch (IOException e) {
            onFailedReceive(e);
        }
    }

    void drain(DatagramSink sink, long nowNs) {
        try {
            if (membership.hasJoined()) opened().drain(sink, nowNs);
        } catch (IOException e) {
            onFailedReceive(e);
        }
    }

    void onUnreached(int peer) {
        if (!hasLogged) onFallBack("multicast does not reach rank " + peer);
    }

    private void onFailedSend(IOException cause) {
        maySend = false;
        onFallBack("it cannot send to a multicast group: " + cause.getMessage());
    }

    private void onFailedReceive(IOException cause) {
        membership = Membership.UNABLE;
        onFallBack("it cannot receive from a multicast group: " + cause.getMessage());
    }

    /** Logs only the first: a network without multicast would have one for each peer, again and again. */
    private void onFallBack(String reason) {
        if (hasLogged) return;
        hasLogged = true;
        LoggerFactory.getLogger(Group.class).info("rank {} falls back to unicast: {}", rank, reason);
    }

    private GroupPort opened() throws IOException {
        if (opened == null) opened = port.openGroup(token);
        return opened;
    }
}
