package io.pagewire.node;

import io.pagewire.Dsm;
import io.pagewire.Range;
import io.pagewire.Reduction;
import io.pagewire.Worker;
import io.pagewire.barrier.Collective.Kind;
import io.pagewire.memory.ElementType;
import io.pagewire.wire.Codes;
import java.util.Objects;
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
    private final long[] values;
    private int arrived;
    private @Nullable Member firstArrival;
    private long meetingsHeld;
    private long result;

    Team(Dsm dsm, Monitor monitor, CollectiveCalls collectives, int threads) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException("a node can run from 1 to " + MAX_THREADS + " threads, not " + threads);
        }
        this.dsm = dsm;
        this.monitor = monitor;
        this.collectives = collectives;
        this.threads = threads;
        values = new long[threads];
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

        // The meeting that this thread is at.
        private Kind kind = Kind.BARRIER;
        private ElementType type = ElementType.LONG;
        private Reduction reduction = Reduction.SUM;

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
        public double allReduce(double value, Reduction how) {
            return Double.longBitsToDouble(
                    meet(Kind.REDUCE, ElementType.DOUBLE, how, Double.doubleToRawLongBits(value)));
        }

        @Override
        public long allReduce(long value, Reduction how) {
            return meet(Kind.REDUCE, ElementType.LONG, how, value);
        }

        @Override
        public boolean getAsBoolean() {
            return meetingsHeld >= meetingsAttended;
        }

        private void meet(Kind plain) {
            meet(plain, ElementType.LONG, Reduction.SUM, 0);
        }

        private long meet(Kind newKind, ElementType newType, Reduction how, long bits) {
            kind = newKind;
            type = newType;
            reduction = Objects.requireNonNull(how);
            values[index % threads] = bits;
            // The result stays until the next meeting, which cannot be held without this thread.
            if (threads > 1 && !arriveLast()) return result;
            long folded = values[0];
            for (int thread = 1; thread < threads; thread++) folded = type.combine(how, folded, values[thread]);
            folded = collectives.run(kind, type, Codes.of(how), folded);
            if (threads > 1) {
                monitor.enter();
                result = folded;
                meetingsHeld++;
                monitor.exit();
            }
            return folded;
        }

        /** Returns at once to the last thread, and to the others when the meeting is over. */
        private boolean arriveLast() {
            monitor.enter();
            try {
                Member first = arrived == 0 ? this : Objects.requireNonNull(firstArrival);
                if (kind != first.kind || type != first.type || reduction != first.reduction) {
                    throw new IllegalStateException(
                            "on rank " + dsm.rank() + ", " + first.doing() + " while " + doing());
                }
                firstArrival = first;
                meetingsAttended++;
                arrived = (arrived + 1) % threads;
                if (arrived == 0) return true;
                monitor.await(this);
                return false;
            } finally {
                monitor.exit();
            }
        }

        private String doing() {
            if (kind == Kind.PARALLEL_END) return "worker " + index + " has finished";
            return "worker " + index + " waits at "
                    + (kind == Kind.REDUCE ? "allReduce(" + type + ", " + reduction + ")" : "a barrier");
        }
    }
}
