package io.pagewire.net.fabric.live;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Host;
import io.pagewire.net.SocketAddresses;
import io.pagewire.net.fabric.live.Frame.Kind;
import java.io.DataInput;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A node's registration with the router: it applies, keeps its seat alive, learns the clock, and notices silence. */
final class Uplink {
    private static final int APPLICATIONS_PER_TICK = 4;

    private final Host host;
    private final DatagramPort port;
    private final InetSocketAddress router;
    private final long key;
    private final long joinTimeoutNs;
    private final Supplier<Lateness> lateness;
    private final Frame outgoing;
    private final Serials serials = new Serials();
    private Applicant applicant;
    private @Nullable Terms terms;
    private @Nullable String trouble;
    private String objection = "";
    private int seat;
    private boolean hasJoined;
    private boolean isBreakingUp;
    private boolean isInGroup;
    private boolean wasAnswered;
    private long hellos;
    private long drops;
    private long clockOffsetNs;
    private long nextHelloNs;
    private long silentNs;
    private long waitedNs;

    Uplink(
            Host host,
            InetSocketAddress router,
            Applicant applicant,
            long key,
            long joinTimeoutNs,
            Supplier<Lateness> lateness) {
        this.host = host;
        this.router = router;
        this.applicant = applicant;
        this.key = key;
        this.joinTimeoutNs = joinTimeoutNs;
        this.lateness = lateness;
        port = host.port();
        outgoing = Frame.forSending(port);
        nextHelloNs = host.nanoTime();
        // The key says who sent a frame.
        port.nameSenders(false);
    }

    /** Returns the job's terms, once the node has a seat. */
    @Nullable
    Terms terms() {
        return terms;
    }

    /** Returns why the fabric is of no more use, if it is not. */
    @Nullable
    String trouble() {
        return trouble;
    }

    /**
     * Returns how many times slower than real time the protocol's timers must run. Nothing is timed before the join or
     * after the first node has left, and the waits for absent nodes would then take hours at a great slowdown.
     */
    int stretch() {
        if (terms == null) return 1;
        return hasJoined && !isBreakingUp ? terms.slowdown() : terms.stretch();
    }

    /** Returns how many hellos have been sent, if the router has yet to answer one; else 0. */
    long unansweredHellos() {
        return wasAnswered ? 0 : hellos;
    }

    int seat() {
        return seat;
    }

    /** Returns the frames that were dropped on their way from or to this node. */
    long drops() {
        return drops;
    }

    /** Returns the time on the router's clock. */
    long nowNs() {
        return host.nanoTime() + clockOffsetNs;
    }

    void onJoined(int rank) {
        applicant = applicant.ranked(rank);
        hasJoined = true;
        apply(Kind.HELLO);
    }

    void joinGroup() {
        isInGroup = true;
    }

    void onDropped() {
        drops++;
    }

    void send(Kind kind, int toSeat, long leavesNs, DirectBuffer buffer, int offset, int length) {
        begin(kind, toSeat).times(leavesNs, 0, 0).send(port, router, buffer, offset, length);
    }

    /** Takes a frame, and returns whether it is a datagram for this node. */
    boolean onFrame(Frame frame) {
        if (frame.key() != key) return false;
        silentNs = 0;
        wasAnswered = true;
        if (frame.kind() != Kind.WAIT && frame.kind() != Kind.REFUSE) drops += serials.missedBefore(frame.serial());
        try {
            switch (frame.kind()) {
                case WELCOME -> onWelcome(frame);
                case WAIT -> objection = frame.body().readUTF();
                case REFUSE ->
                    fail((terms == null ? "refused this node: " : "ended the job: ")
                            + frame.body().readUTF());
                default -> {
                    return frame.kind() == Kind.UNICAST || frame.kind() == Kind.MULTICAST;
                }
            }
        } catch (IOException e) {
            fail("sent a frame that makes no sense: " + e);
        }
        return false;
    }

    /**
     * The router read its clock between the hello and now. On one machine both clocks are the same, and the offset
     * stays 0; otherwise it moves no further than it must, and so comes within the quickest exchange of the truth.
     */
    private void onWelcome(Frame frame) throws IOException {
        clockOffsetNs = Math.max(clockOffsetNs, frame.timeNs() - host.nanoTime());
        clockOffsetNs = Math.min(clockOffsetNs, frame.timeNs() - frame.transitNs());
        DataInput body = frame.body();
        isBreakingUp |= body.readBoolean();
        if (terms != null) return;
        terms = Terms.read(body);
        seat = frame.peer();
    }

    /** Returns the time until the next call. */
    long poll(long nowNs) {
        if (nowNs - nextHelloNs < 0) return nextHelloNs - nowNs;
        long periodNs = terms == null ? applicant.tickNs() / APPLICATIONS_PER_TICK : applicant.tickNs();
        // Half, so that the fabric is blamed before the nodes that fell silent with it.
        long patienceNs = terms == null ? applicant.patienceNs() : applicant.patienceNs() / 2;
        if (silentNs >= patienceNs) {
            fail((terms == null ? "does not answer" : "is lost") + ": nothing has come from it for "
                    + Applicant.describe(patienceNs) + ". Is 'dsm fabric serve' running there, in this version?");
        } else if (terms == null && waitedNs >= joinTimeoutNs) {
            fail("has not taken this node within " + Applicant.describe(joinTimeoutNs) + ": "
                    + (objection.isEmpty() ? "it does not answer" : objection));
        } else {
            apply(Kind.HELLO);
        }
        silentNs += periodNs;
        waitedNs += periodNs;
        nextHelloNs = nowNs + periodNs;
        return periodNs;
    }

    void leave() {
        if (terms != null) apply(Kind.BYE);
    }

    private void apply(Kind kind) {
        hellos++;
        Application application = new Application(applicant, terms != null, hasJoined, lateness.get());
        begin(kind, 0).times(0, host.nanoTime(), 0).send(port, router, application);
    }

    private Frame begin(Kind kind, int peer) {
        return outgoing.begin(kind, peer, key, serials.next()).inGroup(isInGroup);
    }

    private void fail(String what) {
        if (trouble == null) trouble = "the fabric at " + SocketAddresses.describe(router) + " " + what;
    }
}
