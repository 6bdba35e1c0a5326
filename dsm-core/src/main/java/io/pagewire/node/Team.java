package io.pagewire.node;

import io.pagewire.Dsm;
import io.pagewire.Range;
import io.pagewire.Worker;
import io.pagewire.barrier.Collective.Kind;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.agrona.LangUtil;
import org.jspecify.annotations.Nullable;

/**
 * This node's threads in one call of {@link Dsm#parallel}. They meet locally, and the last one meets the other nodes.
 */
final class Team {
    static final int MAX_THREADS = 4096;

    private final Dsm dsm;
    private final Monitor monitor;
    private final CollectiveCalls collectives;
    private final int threads;
    private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
    private int arrived;
    private Kind meeting = Kind.BARRIER;
    private long meetingsHeld;

    Team(Dsm dsm, Monitor monitor, CollectiveCalls collectives, int threads) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException("a node can run from 1 to " + MAX_THREADS + " threads, not " + threads);
        }
        this.dsm = dsm;
        this.monitor = monitor;
        this.collectives = collectives;
        this.threads = threads;
    }

    void run(Consumer<Worker> body) {
        collectives.run(Kind.PARALLEL_BEGIN, threads);
        int first = dsm.rank() * threads;
        for (int index = first + 1; index < first + threads; index++) {
            Member member = new Member(index);
            monitor.scheduler().fork("pagewire-worker-" + index, () -> member.run(body));
        }
        new Member(first).run(body);
        Throwable failure = firstFailure.get();
        if (failure != null) LangUtil.rethrowUnchecked(failure);
    }

    private final class Member implements Worker, BooleanSupplier {
        private final int index;
        private long meetingsAttended;

        Member(int index) {
            this.index = index;
        }

        void run(Consumer<Worker> body) {
            try {
                body.accept(this);
                meet(Kind.PARALLEL_END);
            } catch (Throwable e) {
                firstFailure.compareAndSet(null, e);
                dsm.abort(e);
            }
        }

        @Override
        public int index() {
            return index;
        }

        @Override
        public int count() {
            return dsm.size() * threads;
        }

        @Override
        public Range share(long from, long to) {
            if (to < from) {
                throw new IllegalArgumentException("the range from " + from + " to " + to + " runs backwards");
            }
            long length = Math.subtractExact(to, from);
            long each = length / count();
            long longer = length % count();
            long start = from + index * each + Math.min(index, longer);
            return new Range(start, start + each + (index < longer ? 1 : 0));
        }

        @Override
        public void barrier() {
            meet(Kind.BARRIER);
        }

        @Override
        public boolean getAsBoolean() {
            return meetingsHeld >= meetingsAttended;
        }

        private void meet(Kind kind) {
            if (threads > 1 && !arriveLast(kind)) return;
            collectives.run(kind, 0);
            if (threads == 1) return;
            monitor.enter();
            meetingsHeld++;
            monitor.exit();
        }

        /** Returns at once to the last thread, and to the others when the meeting is over. */
        private boolean arriveLast(Kind kind) {
            monitor.enter();
            try {
                if (arrived > 0 && kind != meeting) {
                    throw new IllegalStateException(
                            "on rank " + dsm.rank() + ", one worker has finished while another waits at a barrier");
                }
                meeting = kind;
                meetingsAttended++;
                arrived = (arrived + 1) % threads;
                if (arrived == 0) return true;
                monitor.await(this);
                return false;
            } finally {
                monitor.exit();
            }
        }
    }
}
