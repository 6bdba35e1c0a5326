package io.pagewire.node;

import io.pagewire.Adaptation;
import io.pagewire.DsmConfig;
import io.pagewire.barrier.BarrierManager;
import io.pagewire.barrier.Collectives;
import io.pagewire.barrier.ThreadBarriers;
import io.pagewire.coherence.Coherence;
import io.pagewire.lock.Locks;
import io.pagewire.membership.Departures;
import io.pagewire.membership.Ending;
import io.pagewire.membership.Liveness;
import io.pagewire.membership.Roster;
import io.pagewire.memory.Pages;
import io.pagewire.net.Transport;
import io.pagewire.wire.Post;

/** The state machines of a node that has joined. */
final class Protocols {
    private static final int MESSAGE_CYCLES = 400;
    private static final int INTERVAL_CYCLES = 150;
    private static final int PAGE_PASS_CYCLES = Pages.BYTES / 2;

    final Post post;
    final Coherence coherence;
    final Locks locks;
    final Collectives collectives;
    final ThreadBarriers barriers;
    final Departures departures;
    private final BarrierManager barrierManager;
    private final Liveness liveness;

    Protocols(DsmConfig config, Tuning tuning, Roster roster, Transport transport, Ending ending, long nowNs) {
        int rank = roster.rank();
        post = new Post(rank, config.nodes(), transport);
        coherence = new Coherence(post, config, tuning.limits(), tuning.defaultMemoryBytes());
        locks = new Locks(post, coherence, tuning.idleLocksKept(), config.isEnabled(Adaptation.LOCK_AHEAD));
        collectives = new Collectives(post, coherence, config.isEnabled(Adaptation.TREE));
        barriers = new ThreadBarriers(post, coherence);
        barrierManager = new BarrierManager(post, coherence.notices());
        departures = new Departures(post, () -> ending.succeed(rank == 0));
        liveness = new Liveness(post, transport, roster.members(), config.failureTimeout(), nowNs, this::onTick);
        ending.attach(post);
    }

    long workCycles() {
        return MESSAGE_CYCLES * post.handled()
                + INTERVAL_CYCLES * coherence.intervalsSeen()
                + PAGE_PASS_CYCLES * coherence.pagePasses();
    }

    boolean hasWork() {
        return post.hasOwnMessages() || coherence.hasWork() || locks.hasWork();
    }

    /** Returns the nanoseconds until the next call. */
    long poll(long nowNs) {
        long delayNs = liveness.poll(nowNs);
        do {
            post.deliverOwnMessages();
            locks.run();
            delayNs = Math.min(delayNs, coherence.poll(nowNs));
            delayNs = Math.min(delayNs, departures.poll(nowNs));
        } while (hasWork());
        return delayNs;
    }

    /** Lets go of all memory, and makes sure that no call passes the stopped protocol by. */
    void retire() {
        coherence.retire();
        locks.retire();
    }

    private void onTick() {
        if (!departures.left().isEmpty()) barrierManager.onTick(departures.left(), Liveness.PATIENCE_TICKS);
    }
}
