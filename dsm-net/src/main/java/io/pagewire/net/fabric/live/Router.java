package io.pagewire.net.fabric.live;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.PunctualMachine;
import io.pagewire.net.Scheduler;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.live.Frame.Kind;
import io.pagewire.net.fabric.live.Transit.Parcel;
import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.secure.Mismatches;
import io.pagewire.net.secure.SealedPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Serves one job after another: registers its nodes, and passes their datagrams through the model. A state machine that
 * is told the time. It sends only to the address that a hello came from; a frame names seats, never addresses.
 */
public final class Router implements PunctualMachine {
    /** A short datagram is through the model before a thread could sleep and wake, so the router polls this long. */
    private static final long ALERT_NS = 100_000;

    /** Otherwise it sleeps, even between flits, since the nodes need the cores. Its timer is about this late. */
    private static final long TIMER_SLACK_NS = 60_000;

    static final long MIN_SLEEP_NS = 5_000;

    /** A time stamp that is further from now is not from this router's clock. */
    private static final long MAX_STAMP_NS = 86_400_000_000_000L;

    /** While a job forms, a node that has missed this many hellos may be gone, and after the second number it is. */
    private static final int OVERDUE_TICKS = 2;

    private static final int GONE_TICKS = 5;
    private static final int MAX_TEXT_CHARS = 300;

    /** A node that waits for the fabric calls many times a second, so one that is silent for this long has gone. */
    private static final long FORGET_NS = 10_000_000_000L;

    private final DatagramPort port;
    private final Profile profile;
    private final IntUnaryOperator slowdownForNodes;
    private final Impairments impairments;
    private final Consumer<JobSummary> onJobEnded;
    private final Frame arrived = new Frame();
    private final Frame outgoing;
    private final Mismatches mismatches;
    private final UnsafeBuffer payload = new UnsafeBuffer();
    private final List<Seat> receivers = new ArrayList<>();
    private final List<Seat> toWelcome = new ArrayList<>();
    private RouterCounts counts = new RouterCounts();
    private @Nullable Job job;
    private @Nullable String stopReason;
    private @Nullable Throwable failure;
    private boolean isFinished;
    private boolean isAlert;

    /** The job that has the fabric. */
    private final class Job {
        final Applicant first;
        final Terms terms;
        final Seating seating;
        final Transit transit;
        Lateness ofThoseWhoLeft = Lateness.NONE;
        boolean hasFormed;
        boolean isBreakingUp;
        long nextTickNs;
        long lastDatagramNs;

        Job(Applicant first, long nowNs) {
            this.first = first;
            int slowdown = slowdownForNodes.applyAsInt(first.nodes());
            terms = Terms.of(profile, impairments.label(profile), slowdown, first, port);
            seating = new Seating(first.nodes());
            transit = new Transit(
                    profile, first.nodes(), seating, terms, impairments, counts, Router.this::forward, nowNs);
            nextTickNs = nowNs + first.tickNs();
            lastDatagramNs = nowNs;
        }
    }

    /** The function gives the slowdown for a job of so many nodes. It and the listener are called by the owner. */
    public Router(
            DatagramPort port,
            Profile profile,
            IntUnaryOperator slowdownForNodes,
            Impairments impairments,
            Consumer<JobSummary> onJobEnded) {
        this.port = port;
        this.profile = profile;
        this.slowdownForNodes = slowdownForNodes;
        this.impairments = impairments;
        this.onJobEnded = onJobEnded;
        outgoing = Frame.forSending(port);
        mismatches = Mismatches.of(port);
        if (port instanceof SealedPort sealed) sealed.keepListening();
    }

    /** Has the next poll tell the nodes that the fabric has gone, and finish. */
    public void stop() {
        if (stopReason == null) stopReason = "it was stopped";
    }

    /** Returns the error that ended the router, if one did. */
    public @Nullable Throwable failure() {
        return failure;
    }

    RouterCounts counts() {
        return counts;
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!arrived.wrap(buffer, offset, length)) {
            counts.malformed++;
            mismatches.onUnreadable(from, buffer, offset, length, 0, nowNs);
            return;
        }
        switch (arrived.kind()) {
            case UNICAST, MULTICAST -> onData(from, nowNs);
            case HELLO, BYE -> {
                try {
                    onApplication(from, Application.read(arrived.body()), nowNs);
                } catch (IOException e) {
                    counts.malformed++;
                }
            }
            case WELCOME, WAIT, REFUSE -> counts.malformed++;
        }
    }

    /** Returns the sender's seat, if it has one, and takes note of its frame. */
    private @Nullable Seat hear(InetSocketAddress from) {
        Seat seat = job == null ? null : job.seating.at(from);
        if (seat == null || seat.key != arrived.key()) return null;
        seat.silentTicks = 0;
        seat.isInGroup |= arrived.isInGroup();
        int missed = seat.serials.missedBefore(arrived.serial());
        counts.socketDrops += missed;
        seat.serials.skip(missed);
        return seat;
    }

    private void onData(InetSocketAddress from, long nowNs) {
        Seat sender = hear(from);
        if (sender == null || job == null) {
            counts.stray++;
            return;
        }
        long aheadNs = arrived.timeNs() - nowNs;
        boolean isUnicast = arrived.kind() == Kind.UNICAST;
        if (arrived.payloadBytes() == 0
                || arrived.payloadBytes() > job.terms.maxDatagramBytes()
                || aheadNs > MAX_STAMP_NS
                || aheadNs < -MAX_STAMP_NS
                || (isUnicast ? arrived.peer() >= job.first.nodes() : !job.terms.multicasts())) {
            counts.malformed++;
            return;
        }
        job.lastDatagramNs = nowNs;
        findReceivers(job.seating, sender, isUnicast);
        if (receivers.isEmpty()) {
            counts.undeliverable++;
        } else if (!job.transit.offer(arrived, sender, receivers)) {
            counts.overflowed++;
            sender.serials.skip(1);
        }
    }

    private void findReceivers(Seating seating, Seat sender, boolean isUnicast) {
        receivers.clear();
        int last = isUnicast ? arrived.peer() : seating.size() - 1;
        for (int number = isUnicast ? last : 0; number <= last; number++) {
            Seat seat = seating.numbered(number);
            if (seat != null && number != sender.number && (isUnicast || seat.isInGroup)) receivers.add(seat);
        }
    }

    private void forward(Parcel parcel, Seat to, long arrivalNs, long nowNs) {
        counts.forwarded++;
        if (parcel.kind == Kind.MULTICAST) counts.multicast++;
        counts.lateNs += parcel.behindNs + Math.max(0, nowNs - arrivalNs);
        payload.wrap(parcel.payload);
        outgoing.begin(parcel.kind, parcel.fromSeat, to.key, to.serials.next())
                .times(arrivalNs, arrivalNs - parcel.enteredNs, parcel.behindNs)
                .send(port, to.address, payload, 0, parcel.payload.length);
    }

    private void onApplication(InetSocketAddress from, Application application, long nowNs) {
        Seat seat = hear(from);
        if (seat == null && (arrived.kind() == Kind.BYE || !port.maySendTo(from))) {
            counts.stray++;
            return;
        }
        if (seat == null) seat = admit(from, application, nowNs);
        if (seat == null || job == null) return;
        job.seating.rank(seat, application.applicant().rank());
        job.hasFormed |= application.hasJoined();
        seat.lateness = application.lateness();
        if (arrived.kind() == Kind.BYE) {
            unseat(job, seat, "all nodes have left");
        } else {
            seat.helloNs = arrived.transitNs();
            if (!seat.isWelcomeOwed) toWelcome.add(seat);
            seat.isWelcomeOwed = true;
        }
    }

    /** Returns a new seat, or tells the node why it gets none. */
    private @Nullable Seat admit(InetSocketAddress from, Application application, long nowNs) {
        Applicant applicant = application.applicant();
        if (application.isSeated()) return turnAway(from, Kind.REFUSE, "it was restarted, or has given this node up");
        try {
            profile.requireNodes(applicant.nodes());
            if (job == null) job = new Job(applicant, nowNs);
        } catch (ProfileException e) {
            return turnAway(from, Kind.REFUSE, String.valueOf(e.getMessage()));
        }
        if (job.hasFormed || applicant.job() != job.first.job() || applicant.nodes() != job.first.nodes()) {
            return turnAway(from, Kind.WAIT, "it serves another job, of " + job.first.nodes() + " nodes");
        }
        Seat obstacle = job.seating.at(from);
        if (obstacle == null) obstacle = job.seating.obstacleTo(applicant.rank());
        if (obstacle != null) {
            boolean isRankTaken = obstacle.rank == applicant.rank() && obstacle.rank != Applicant.NO_RANK;
            String objection = isRankTaken ? "rank " + obstacle.rank + " is taken" : "the job has no room for it";
            if (obstacle.silentTicks < OVERDUE_TICKS) return turnAway(from, Kind.REFUSE, objection);
            if (obstacle.silentTicks >= GONE_TICKS) job.seating.remove(obstacle);
            return turnAway(from, Kind.WAIT, objection);
        }
        Seat seat = job.seating.admit(from, arrived.key(), applicant.rank());
        // The hellos before this one were not dropped, but sent too early.
        seat.serials.missedBefore(arrived.serial());
        return seat;
    }

    private @Nullable Seat turnAway(InetSocketAddress to, Kind kind, String why) {
        say(to, arrived.key(), kind, why);
        return null;
    }

    private void say(InetSocketAddress to, long key, Kind kind, String text) {
        String fitting = text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS));
        outgoing.begin(kind, 0, key, 0).send(port, to, out -> out.writeUTF(fitting));
    }

    private void unseat(Job running, Seat seat, String endingIfLast) {
        running.seating.remove(seat);
        running.isBreakingUp = running.hasFormed;
        running.ofThoseWhoLeft = running.ofThoseWhoLeft.plus(seat.lateness);
        if (running.seating.all().isEmpty()) end(running, endingIfLast);
    }

    /** Frees the fabric for the next job, and tells the nodes that are still there why. */
    private void end(Job running, String why) {
        Lateness total = running.ofThoseWhoLeft;
        for (Seat seat : running.seating.all()) {
            seat.hasLeft = true;
            total = total.plus(seat.lateness);
            say(seat.address, seat.key, Kind.REFUSE, why);
        }
        // Nodes hear of the router's drops with their next frame, which may not have come.
        total = total.plus(Lateness.ofDrops(Math.max(0, counts.socketDrops + counts.overflowed - total.drops())));
        Timing timing = new Timing(running.terms.profile(), running.terms.slowdown(), total);
        JobSummary summary = new JobSummary(running.first.nodes(), timing, counts, why);
        if (port instanceof SealedPort sealed) sealed.forgetSilent(FORGET_NS);
        job = null;
        counts = new RouterCounts();
        onJobEnded.accept(summary);
    }

    @Override
    public boolean hasWork() {
        return stopReason != null && !isFinished;
    }

    @Override
    public long poll(long nowNs) {
        isAlert = false;
        if (stopReason != null) {
            isFinished = true;
            if (job != null) end(job, stopReason);
        }
        if (job != null && nowNs - job.nextTickNs >= 0) tick(job, nowNs);
        if (job == null) return Scheduler.FOREVER;
        long delayNs = job.transit.poll(nowNs);
        welcome(job, nowNs);
        isAlert = delayNs <= ALERT_NS - (nowNs - job.lastDatagramNs);
        if (delayNs > 0 && !isAlert) delayNs = Math.max(MIN_SLEEP_NS, delayNs - TIMER_SLACK_NS);
        return Math.min(delayNs, job.nextTickNs - nowNs);
    }

    /** Not on arrival: a node sets its clock by this, and only a poll's time is sure to be after the hello's. */
    private void welcome(Job running, long nowNs) {
        for (Seat seat : toWelcome) {
            seat.isWelcomeOwed = false;
            if (seat.hasLeft) continue;
            outgoing.begin(Kind.WELCOME, seat.number, seat.key, seat.serials.next())
                    .times(nowNs, seat.helloNs, 0)
                    .send(port, seat.address, out -> {
                        out.writeBoolean(running.isBreakingUp);
                        running.terms.write(out);
                    });
        }
        toWelcome.clear();
    }

    /** The nodes' own watch on each other is stretched with their timers. This one keeps real time. */
    private void tick(Job running, long nowNs) {
        long tickNs = running.first.tickNs();
        running.nextTickNs = nowNs + tickNs;
        for (Seat seat : List.copyOf(running.seating.all())) {
            if (++seat.silentTicks * tickNs <= running.first.patienceNs()) continue;
            String silence = (seat.rank == Applicant.NO_RANK ? "a node" : "rank " + seat.rank)
                    + " is lost, having been silent for " + Applicant.describe(running.first.patienceNs());
            if (running.hasFormed) {
                end(running, silence);
                return;
            }
            unseat(running, seat, silence);
        }
    }

    @Override
    public boolean isAlert() {
        return isAlert;
    }

    @Override
    public void onError(Throwable error) {
        if (failure != null) return;
        failure = error;
        stopReason = "it failed: " + error;
    }

    @Override
    public boolean isFinished() {
        return isFinished;
    }
}
