package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import io.pagewire.net.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Sends what several links have next in their streams as one datagram to the group.
 *
 * <p>Each link books that datagram as a flight of its own. So order, flow control and the detection of loss are the
 * link's, and a repair is its ordinary resend. Links that reach a shared message wait for each other, within
 * {@link Patience}. One that is left behind sends by itself until it has caught up.
 */
final class GroupSender {
    /** Each receiver still gets a datagram that tells it to read, so for less the saving is not worth the calls. */
    static final int MIN_MESSAGE_BYTES = 2048;

    private static final int MIN_RECEIVERS = 2;

    /** A group datagram loads the link of every member, so at least one peer in this many should want it. */
    private static final int MAX_PEERS_PER_RECEIVER = 3;

    /** Random loss of 30% does this once in 15,000 datagrams. */
    private static final int MAX_LOSSES_IN_A_ROW = 8;

    private final Group group;
    private final Outlet outlet;
    private final List<Link> usedLinks;
    private final Consumer<Link> onDue;
    private final Addressees addressees;
    private final int peers;
    private final int capacity;
    private final List<Link> ready = new ArrayList<>();
    private long sentChargeBytes;
    private boolean isOwnEchoUnread;

    GroupSender(Group group, Outlet outlet, int members, List<Link> usedLinks, Consumer<Link> onDue) {
        this.group = group;
        this.outlet = outlet;
        this.usedLinks = usedLinks;
        this.onDue = onDue;
        addressees = new Addressees(members);
        peers = members - 1;
        capacity = addressees.capacity(outlet.maxDatagramBytes());
    }

    /** Returns whether multicast pays for this many receivers, if it reaches them. */
    boolean pays(int receivers) {
        return Math.min(receivers, capacity) >= MIN_RECEIVERS
                && (long) receivers * MAX_PEERS_PER_RECEIVER >= peers
                && group.maySend();
    }

    int reachablePeers(long nowNs) {
        int count = peers;
        for (int i = 0; i < usedLinks.size(); i++) {
            if (!usedLinks.get(i).groupPeer.isReachable(nowNs)) count--;
        }
        return count;
    }

    /** Has links, in ascending order of rank, share the message that each has just queued, if that pays. */
    void share(List<Link> links, int length) {
        if (!pays(links.size()) || group.forSending() == null) return;
        int fitting = capacity;
        for (Link link : links) fitting = Math.min(fitting, addressees.capacity(link.sender.path.bytes()));
        if (fitting < MIN_RECEIVERS) return;
        SharedMessage message = new SharedMessage(length);
        for (Link link : links) {
            if (message.copies.size() == fitting) message = new SharedMessage(length);
            link.groupPeer.add(message.addCopy(link));
            if (link.groupPeer.isInvitationOpen()) link.ping();
        }
    }

    /** Takes a link that has sent all that it may by itself, and returns whether that can have changed. */
    boolean serve(Link link, long nowNs) {
        GroupPeer peer = link.groupPeer;
        peer.waitForOthers(Scheduler.FOREVER, nowNs);
        if (fallBackIfUnreached(link, nowNs)) return true;
        if (!link.sender.hasBacklog() && peer.membership.hasJoined()) peer.patience.onCaughtUp();
        SharedMessage.Copy copy = peer.next();
        if (copy == null) return false;
        SharedMessage message = copy.message();
        if (!fitsHeader(copy)) {
            peer.leaveNext();
            wake(message);
            return true;
        }
        if (sendableBytes(copy) == 0) return false;
        long waitNs = mayGoOnWaiting(copy, nowNs) ? message.waitEndNs - nowNs : gather(message, nowNs);
        if (waitNs > 0) peer.waitForOthers(waitNs, nowNs);
        else advance(message, nowNs);
        return waitNs == 0;
    }

    /** Returns whether this node's own datagrams have come back to it, and take room until they are read. */
    boolean isOwnEchoUnread() {
        return isOwnEchoUnread;
    }

    void onOwnEchoRead() {
        isOwnEchoUnread = false;
    }

    /** The data is the probe: a peer counts as reached until it says otherwise, or misses all that is sent. */
    private boolean fallBackIfUnreached(Link link, long nowNs) {
        GroupPeer peer = link.groupPeer;
        if (link.sender.sharedLossesInARow() >= MAX_LOSSES_IN_A_ROW) peer.suspend(nowNs);
        if (peer.isReachable(nowNs)) return false;
        link.sender.forgetSharedLosses();
        group.onUnreached(link.rank);
        peer.patience.update(false, nowNs);
        boolean hadCopies = peer.next() != null;
        for (SharedMessage.Copy copy = peer.next(); copy != null; copy = peer.next()) {
            peer.leaveNext();
            wake(copy.message());
        }
        return hadCopies;
    }

    /**
     * A gathering visits every link, so one for each link that becomes ready would take quadratic time. The next is put
     * off until half of those that were waited for have come.
     */
    private static boolean mayGoOnWaiting(SharedMessage.Copy copy, long nowNs) {
        SharedMessage message = copy.message();
        if (!copy.isCounted && copy.link.groupPeer.membership.hasJoined()) {
            copy.isCounted = true;
            copy.link.groupPeer.patience.onCaughtUp();
            copy.link.groupPeer.patience.update(false, nowNs);
            message.arrivalsUntilGathering--;
        }
        return message.arrivalsUntilGathering > 0 && message.waitEndNs - nowNs > 0;
    }

    /** Finds the links that can take the message's next datagram, and returns how long to wait for more. */
    private long gather(SharedMessage message, long nowNs) {
        ready.clear();
        boolean isAnyWaiting = false;
        for (int i = 0; i < message.copies.size(); i++) {
            SharedMessage.Copy copy = message.copies.get(i);
            if (sendableBytes(copy) == 0) continue;
            isAnyWaiting = true;
            if (copy.link.groupPeer.membership.hasJoined()) ready.add(copy.link);
        }
        long waitNs = isAnyWaiting ? 0 : Scheduler.FOREVER;
        int nextReady = 0;
        int awaited = 0;
        for (int i = 0; i < message.copies.size(); i++) {
            Link link = message.copies.get(i).link;
            boolean isReady = nextReady < ready.size() && ready.get(nextReady).rank == link.rank;
            if (isReady) {
                nextReady++;
                link.groupPeer.patience.onCaughtUp();
            }
            message.copies.get(i).isCounted = isReady;
            long patienceNs = link.groupPeer.patience.update(isAnyWaiting && !isReady, nowNs);
            if (patienceNs > 0) awaited++;
            waitNs = Math.max(waitNs, patienceNs);
        }
        message.arrivalsUntilGathering = (awaited + 1) / 2;
        if (awaited > 0) message.waitEndNs = nowNs + waitNs;
        return waitNs;
    }

    /** On a path that has shrunk since the message was shared, the header may leave too little room. */
    private boolean fitsHeader(SharedMessage.Copy copy) {
        return copy.message().copies.size() <= addressees.capacity(copy.link.sender.path.bytes());
    }

    private int sendableBytes(SharedMessage.Copy copy) {
        LinkSender sender = copy.link.sender;
        return sender.sentPosition() == copy.front() && fitsHeader(copy) ? sendableBytes(sender, copy.message()) : 0;
    }

    private int sendableBytes(LinkSender sender, SharedMessage message) {
        int headerBytes = addressees.headerBytes(message.copies.size());
        return sender.sendableBytes(message.unsentBytes(), headerBytes);
    }

    /** Sends to the links that were gathered, and goes on for as long as none has to be waited for. */
    private void advance(SharedMessage message, long nowNs) {
        GroupPort port = group.forSending();
        do {
            if (port == null || ready.size() < MIN_RECEIVERS) message.release();
            else sendNext(port, message, nowNs);
        } while (message.unsentBytes() > 0 && gather(message, nowNs) == 0);
        if (port != null) group.flush();
        wake(message);
        remindBystanders();
    }

    private void sendNext(GroupPort port, SharedMessage message, long nowNs) {
        int headerBytes = addressees.headerBytes(message.copies.size());
        int length = Integer.MAX_VALUE;
        for (int i = 0; i < ready.size(); i++) length = Math.min(length, sendableBytes(ready.get(i).sender, message));
        sentChargeBytes += DatagramPort.chargeBytes(headerBytes + length);
        Datagram datagram = outlet.begin(Datagram.GROUP, headerBytes + length);
        addressees.begin(datagram, headerBytes);
        ready.get(0).sender.copyNext(datagram, length);
        for (int i = 0; i < ready.size(); i++) {
            Link link = ready.get(i);
            addressees.add(datagram, i, link.rank, link.sender.sentPosition());
            link.sender.onShared(length, headerBytes, nowNs);
            link.groupPeer.toldAtChargeBytes = sentChargeBytes;
        }
        outlet.send(port, length);
        message.onSent(length);
        isOwnEchoUnread = group.membership() == Membership.UNFILTERED;
        for (int i = 0; i < ready.size(); i++) ready.get(i).announceIfHalfFull(nowNs);
    }

    /** Without a filter, what is meant for others would fill a member's buffer while nobody tells it to read. */
    private void remindBystanders() {
        for (int i = 0; i < usedLinks.size(); i++) {
            Link link = usedLinks.get(i);
            GroupPeer peer = link.groupPeer;
            if (peer.membership == Membership.UNFILTERED
                    && sentChargeBytes - peer.toldAtChargeBytes > link.sender.baseCreditBytes() / 2) {
                peer.toldAtChargeBytes = sentChargeBytes;
                link.sender.oweAnnouncement();
                onDue.accept(link);
            }
        }
    }

    private void wake(SharedMessage message) {
        message.arrivalsUntilGathering = 0;
        for (int i = 0; i < message.copies.size(); i++) onDue.accept(message.copies.get(i).link);
    }
}
