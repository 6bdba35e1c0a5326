package io.pagewire.membership;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.Reduction;
import io.pagewire.SharedLongArray;
import io.pagewire.net.sim.Faults;
import io.pagewire.sim.SimCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
    @Test
    void anAbortFailsEveryKindOfBlockedCallWithItsCause() {
        SimCluster cluster = SimCluster.of(6);
        List<DsmException> heard = new ArrayList<>();
        cluster.runToFailures(node -> {
            SharedLongArray a = node.dsm().longArray("a", 1);
            Lock lock = node.dsm().lock("l");
            Lock other = node.dsm().lock("other");
            node.dsm().onFailure(heard::add);
            node.step(1, lock::lock);
            node.step(0, () -> a.set(0, 1));
            node.at(100);
            assertThatThrownBy(() -> {
                        node.on(0, () -> cluster.network().hold(0, 2));
                        node.at(101);
                        node.on(1, () -> node.at(200));
                        node.on(1, () -> node.dsm().abort(new ArithmeticException("no inverse")));
                        node.on(2, () -> a.get(0));
                        node.on(3, lock::lock);
                        node.on(4, node.dsm().barrier("b", 2)::await);
                        node.on(5, other::lock);
                        node.on(5, other.newCondition()::await);
                        node.dsm().barrier();
                    })
                    .isInstanceOf(DsmException.class)
                    .hasMessage("rank 1 aborted the job: java.lang.ArithmeticException: no inverse");
            other.unlock();
        });
        assertThat(heard).hasSize(6).allMatch(failure -> failure.reason() == Reason.ABORTED && failure.rank() == 1);
    }

    @Test
    void anAbortJustAfterCloseIsReportedInsteadOfTheLeaving() {
        assertThat(SimCluster.of(3).runToFailures(node -> {
                    if (node.rank() == 2) {
                        node.dsm().close();
                        node.sleep(20 * SimCluster.MS);
                        node.dsm().abort(new IllegalStateException("the real cause"));
                    } else {
                        assertThatThrownBy(node.dsm()::barrier).hasMessageContaining("the real cause");
                    }
                }))
                .hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aSilentNodeIsNamedByEverySurvivor(int victim) {
        SimCluster cluster = SimCluster.of(4);
        cluster.runToFailures(node -> {
            node.at(100);
            node.on(victim, () -> cluster.network().crash(victim));
            node.at(101);
            assertThatThrownBy(node.dsm()::barrier).isInstanceOfSatisfying(DsmException.class, failure -> {
                assertThat(failure.reason()).isEqualTo(Reason.NODE_LOST);
                if (node.rank() != victim) assertThat(failure.rank()).isEqualTo(victim);
            });
            assertThat(node.host().nanoTime() / SimCluster.MS).isBetween(10_000L, 12_000L);
        });
    }

    @ParameterizedTest
    @CsvSource({"true, 10000, 15", "false, 10000, 15", "true, 500, 6"})
    void twoNodesThatReachRankZeroButNotEachOtherAreNamedByAll(boolean isCutBothWays, int timeoutMs, int seconds) {
        SimCluster cluster = SimCluster.of(4).settings(each -> each.failureTimeout(Duration.ofMillis(timeoutMs)));
        cluster.network().hold(3, 2);
        if (isCutBothWays) cluster.network().hold(2, 3);
        List<DsmException> failures = cluster.runToFailures(node -> assertThatThrownBy(() -> {
                    node.on(2, node.dsm().lock(SimCluster.nameManagedBy(3, 4, "l"))::lock);
                    node.at(1000);
                    node.dsm().barrier();
                })
                .isInstanceOf(DsmException.class));
        assertThat(failures)
                .hasSize(4)
                .allSatisfy(failure -> assertThat(failure)
                        .hasMessageMatching(
                                "rank 2 at \\S+ cannot reach rank 3 at \\S+: no answer for " + seconds + " s.*"));
    }

    @Test
    void longComputationOnALossyNetworkIsNoDeath() {
        new SimCluster(3, 4, Faults.NONE.loss(0.3)).run(node -> {
            node.at(200_000L * node.rank());
            assertThat(node.dsm().allReduce(1, Reduction.SUM)).isEqualTo(4);
        });
    }

    @Test
    void allNodesBeingSuspendedIsNoDeath() {
        SimCluster cluster = SimCluster.of(3);
        assertThat(cluster.runToFailures(node -> {
                    node.at(100);
                    cluster.network().pause(node.rank(), (60_000 + 500L * node.rank()) * SimCluster.MS);
                    node.dsm().barrier();
                }))
                .isEmpty();
    }

    @Test
    void aLossJustAfterALongPauseIsRepairedPromptly() {
        SimCluster cluster = SimCluster.of(3);
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 100 * 512);
            node.step(2, () -> a.fill(1));
            node.at(100);
            node.on(1, () -> {
                cluster.network().pause(2, 5000 * SimCluster.MS);
                a.get(0);
                node.sleep(50 * SimCluster.MS);
                long startNs = node.host().nanoTime();
                cluster.network().dropNext(1, 2);
                assertThat(a.get(50 * 512)).isOne();
                assertThat(node.host().nanoTime() - startNs).isLessThan(500 * SimCluster.MS);
            });
        });
    }
}
