package io.pagewire.net.fabric.live;

import static io.pagewire.net.Peer.MS;
import static io.pagewire.net.Peer.SECOND;
import static io.pagewire.net.fabric.live.Bench.ATM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.data.Percentage.withPercentage;

import io.pagewire.net.Host;
import io.pagewire.net.Peer;
import io.pagewire.net.fabric.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every time here is simulated. */
class LiveTimingTest {
    private static final int TRIPS = 20;

    private final List<Long> tripsNs = new ArrayList<>();

    private static Echo echo(Bench bench, Host host, int rank) {
        Echo echo = new Echo(host, bench.address, rank);
        echo.host().start(echo);
        return echo;
    }

    /** Returns the job's timing. The answerer computes unless it is told to wait. */
    private Timing bounce(Bench bench, int bytes, boolean answererWaits, Consumer<Integer> beforeTrip) {
        Echo[] answerer = new Echo[1];
        bench.fork(host -> {
            answerer[0] = echo(bench, host, 1);
            if (answererWaits) answerer[0].awaitStop(false);
        });
        bench.fork(host -> {
            Echo asker = echo(bench, host, 0);
            for (int trip = 0; trip < TRIPS; trip++) {
                Peer.sleep(host, 7 * MS);
                beforeTrip.accept(trip);
                try {
                    tripsNs.add(asker.roundTripNs(bytes, 60 * SECOND));
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
            asker.awaitStop(true);
            answerer[0].awaitStop(true);
        });
        return bench.run().summaries.get(0).timing();
    }

    private long medianNs() {
        return tripsNs.stream().sorted().toList().get(TRIPS / 2);
    }

    @ParameterizedTest(name = "{0} slowed {1} times, {2} bytes")
    @CsvSource({
        "treadmarks-atm, 1, 1", "treadmarks-atm, 1, 4096", "treadmarks-atm, 20, 96",
        "treadmarks-ethernet, 1, 1000", "cm5, 50, 96", "origin2000, 5000, 128"
    })
    void aRoundTripTakesTheModelsTime(String name, int slowdown, int bytes) {
        Profile profile = Profile.load(name, Map.of());

        Timing timing = bounce(new Bench(profile, slowdown, Impairments.NONE), bytes, true, trip -> {});

        long modelNs = new Rehearsal(profile, 2).roundTripNs(bytes) * slowdown;
        assertThat(medianNs()).isCloseTo(modelNs, withPercentage(1.5));
        assertThat(timing.lateness().datagrams()).isEqualTo(2 * TRIPS);
        assertThat(timing.lateness().isKept()).isTrue();
        assertThat(timing.slowdown()).isEqualTo(slowdown);
    }

    @ParameterizedTest(name = "the answerer waits: {0}")
    @CsvSource({"true, 500000", "false, 670000"})
    void treadMarksHasItsPublishedRoundTrips(boolean answererWaits, long publishedNs) {
        bounce(new Bench(), 1, answererWaits, trip -> {});

        assertThat(medianNs()).isCloseTo(publishedNs, withPercentage(10));
    }

    @ParameterizedTest(name = "host {0}")
    @CsvSource({"0", "1"})
    void onePauseOfTheRouterOrANodeIsMeasuredAndSpoilsTheTiming(int host) {
        Bench bench = new Bench();

        Timing timing = bounce(bench, 1, true, trip -> {
            if (trip == 3) bench.sim.pause(host, 5 * MS);
        });

        assertThat(timing.lateness().lateNs()).isCloseTo(tripsNs.get(3) - medianNs(), within(20_000L));
        assertThat(bench.summaries.get(0).counts().lateNs > 4 * MS).isEqualTo(host == 0);
        assertThat(timing.fields(1)).containsEntry("timingKept", false).doesNotContainKey("modelledSeconds");
        assertThat(timing.meaning()).startsWith("NOT KEPT");
    }

    @Test
    void hardwareThatIsFasterThanTheHostIsNotKeptWithoutASlowdown() {
        Bench bench = new Bench(Profile.load("origin2000", Map.of()), 1, Impairments.NONE);

        assertThat(bounce(bench, 128, true, trip -> {}).lateness().isKept()).isFalse();
    }

    @Test
    void aStreamFlowsAtTheModelsRate() {
        Bench bench = new Bench();
        int bytes = ATM.maxDatagramBytes() - 100;
        List<Long> arrivalsNs = new ArrayList<>();
        Peer[] peers = bench.job(1, 2, peer -> {
            peer.onMessage = () -> arrivalsNs.add(bench.sim.nowNs());
            if (peer.rank == 1) peer.awaitMessages(200);
            for (int i = 0; i < 200 && peer.rank == 0; i++) peer.send(1, bytes);
            peer.awaitAcknowledged();
        });
        bench.run();

        long eachNs = (arrivalsNs.get(199) - arrivalsNs.get(49)) / 150;
        assertThat(eachNs).isCloseTo(new Rehearsal(ATM, 2).streamingNs(bytes + 76), withPercentage(3));
        assertThat(peers[0].transport.counts().resends()).isZero();
    }

    @Test
    void aSenderPaysItsOverheadAndAnInterruptedReceiverPaysLater() {
        Bench bench = new Bench();
        long[] paidNs = new long[2];
        bench.job(1, 2, peer -> {
            // Outside the fabric's host, where time passes as it does for a thread that computes.
            Peer.sleep(bench.routerHost, peer.rank == 0 ? 2 * MS : 6 * MS);
            long beforeNs = bench.sim.nowNs();
            peer.owning(() -> {
                if (peer.rank == 0) peer.queue(1, 20);
            });
            paidNs[peer.rank] = bench.sim.nowNs() - beforeNs;
        });
        bench.run();

        assertThat(paidNs[0]).isCloseTo(ATM.sendOverheadNs(96), withPercentage(15));
        assertThat(paidNs[1]).isCloseTo(ATM.receiveOverheadNs(96) + ATM.interruptNs(), withPercentage(15));
    }

    @Test
    void aSenderThatWakesTooLateFromItsOverheadSpoilsTheTiming() {
        Bench bench = new Bench();
        bench.job(1, 2, peer -> {
            peer.sleep(100 * MS);
            if (peer.rank == 0) {
                bench.sim.after(50_000, () -> bench.sim.pause(1, 5 * MS));
                peer.send(1, 20);
            }
            peer.sleep(SECOND);
        });

        assertThat(bench.run().summaries.get(0).timing().lateness().lateNs()).isCloseTo(5 * MS, withPercentage(5));
    }

    @Test
    void theLabelNamesOverridesAndFaults() {
        Profile changed = Profile.load("treadmarks-atm", Map.of("link-delay", "1 us"));

        Timing timing = bounce(new Bench(changed, 1, new Impairments(0, 0, 0.5, 1)), 1, true, trip -> {});

        assertThat(timing.fields(1)).containsEntry("fabric", "treadmarks-atm with link-delay=1 us and reordering=0.5");
        assertThat(Impairments.NONE.label(ATM)).isEqualTo("treadmarks-atm");
    }

    @Test
    void aSlowdownDividesTheReportedTime() {
        Timing timing = new Timing("cm5", 50, new Lateness(4, 10_000, 80_000, 0));

        assertThat(timing.fields(2))
                .containsEntry("modelledSeconds", 0.04)
                .containsEntry("latenessMicros", 2.5)
                .containsEntry("latenessPercent", 2.0);
        assertThat(timing.meaning()).contains("real time", "slowed 50 times", "50 times as fast");
        assertThat(timing.lateness().plus(Lateness.ofDrops(1)).isKept()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"0.3, 1", "1, 1", "1.01, 2", "3, 5", "6, 10", "4100, 5000", "1e9, 1000000"})
    void slowdownsAreRound(double least, int slowdown) {
        assertThat(Calibration.roundUp(least)).isEqualTo(slowdown);
    }
}
