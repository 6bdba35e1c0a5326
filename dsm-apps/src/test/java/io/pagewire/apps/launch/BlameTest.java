package io.pagewire.apps.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.apps.failure.Failure;
import java.time.Instant;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class BlameTest {
    private final Blame blame = new Blame();

    private void thrown(int rank, Throwable thrown, long nowNs) {
        blame.add(rank, Failure.of(thrown, rank), nowNs);
    }

    private String verdict() {
        return blame.verdict().orElseThrow().getMessage();
    }

    @Test
    void neverStopsAHealthyJob() {
        assertThat(blame.isTimeToStop(Long.MAX_VALUE)).isFalse();
        assertThat(blame.verdict()).isEmpty();
    }

    @Test
    void waitsForACauseThatComesAfterItsConsequences() {
        thrown(0, new CompletionException(new DsmException(Reason.NODE_LEFT, 2, "rank 2 left")), 0);
        thrown(1, new DsmException(Reason.NODE_LOST, 2, "rank 2 is silent"), 0);
        assertThat(blame.isTimeToStop(Blame.SETTLE_NS)).isFalse();

        thrown(2, new ArithmeticException("mine"), Blame.SETTLE_NS);

        assertThat(blame.isTimeToStop(2 * Blame.SETTLE_NS)).isTrue();
        assertThat(verdict()).startsWith("rank 2 failed: java.lang.ArithmeticException: mine");
    }

    @Test
    void showsTheOriginOfAnAbortWhenNoCauseComes() {
        DsmException aborted = new DsmException(Reason.ABORTED, 1, "rank 1 aborted the job");
        thrown(0, aborted, 0);
        thrown(1, aborted, 1);

        assertThat(blame.isTimeToStop(Blame.AWAIT_CAUSE_NS)).isTrue();
        assertThat(verdict()).startsWith("rank 1 failed");
    }

    @Test
    void prefersAnExceptionToAnExitThatMayHaveFollowedFromIt() {
        blame.add(0, Failure.ofExit(1), 0);
        thrown(1, new DsmException(Reason.MISMATCH, 1, "another length"), 1);

        assertThat(verdict()).startsWith("rank 1 failed");
    }

    @Test
    void showsTheEarlierOfTwoCausesWhicheverIsSeenFirst() {
        blame.add(0, new Failure(Failure.Kind.EXCEPTION, Instant.ofEpochSecond(2), 1, "later"), 0);
        blame.add(1, new Failure(Failure.Kind.EXCEPTION, Instant.ofEpochSecond(1), 1, "earlier"), 1);

        assertThat(verdict()).isEqualTo("rank 1 failed: earlier");
    }

    @Test
    void doesNotTakeTheExitAfterAConsequenceForACause() {
        thrown(0, new DsmException(Reason.NODE_LOST, 1, "rank 1 is silent"), 0);
        blame.add(0, Failure.ofExit(1), 1);
        blame.add(1, Failure.ofExit(137), 2);

        assertThat(verdict()).isEqualTo("rank 1 failed: exit status 137 (killed by SIGKILL)");
    }
}
