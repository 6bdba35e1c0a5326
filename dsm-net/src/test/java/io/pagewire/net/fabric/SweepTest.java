package io.pagewire.net.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.pagewire.net.fabric.traffic.LoadPoint;
import io.pagewire.net.fabric.traffic.Pattern;
import io.pagewire.net.fabric.traffic.Sweep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
    @ParameterizedTest
    @CsvSource({
        "k=8, TRANSPOSE, 40.25",
        "k=4 n=3, BIT_COMPLEMENT, 44",
        "topology=hypercube n=6, BIT_REVERSAL, 29",
        "topology=butterfly k=4 n=3, UNIFORM, 24"
    })
    void withNoLoadAHopTakesFiveCycles(String keys, Pattern pattern, double latency) {
        assertThat(new Sweep(Rig.textbook(keys), 64, pattern, 1).zeroLoadLatencyNs())
                .isEqualTo(latency);
    }

    /** Karol, Hluchyj and Morgan found 0.655 for an input-queued switch of four ports. */
    @Test
    void blockingAtTheHeadOfTheLineLimitsACrossbar() {
        Profile crossbar = Rig.textbook("topology=crossbar vcs=1 packet-bytes=1 router-cycle=0");

        LoadPoint overload = new Sweep(crossbar, 4, Pattern.UNIFORM, 1).at(1, 1000, 30_000);

        assertThat(overload.accepted()).isCloseTo(0.655, withinPercentage(2));
    }

    @Test
    void aBusSaturatesAtOneFlitACycleForAll() {
        Sweep sweep = new Sweep(Rig.textbook("topology=bus"), 8, Pattern.UNIFORM, 1);

        assertThat(sweep.saturationLoad()).isBetween(0.09, 0.125);
        assertThat(sweep.at(1, 1000, 3000).accepted()).isCloseTo(0.125, withinPercentage(2));
        assertThat(sweep.at(1, 1000, 3000).drained()).isFalse();
    }

    @Test
    void aOneWaySweepUsesTheReplyChannelsToo() {
        LoadPoint marked = new Sweep(Rig.textbook("reply-channels=yes"), 16, Pattern.UNIFORM, 1).at(0.5, 500, 2000);

        assertThat(marked).isEqualTo(new Sweep(Rig.textbook(""), 16, Pattern.UNIFORM, 1).at(0.5, 500, 2000));
    }

    @Test
    void withRepliesLatencyIsARoundTripAndTheLoadCountsBothWays() {
        Sweep sweep = new Sweep(Rig.textbook("reply-channels=yes").withReplies(), 16, Pattern.BIT_COMPLEMENT, 1);
        LoadPoint light = sweep.at(0.02, 1000, 200_000);

        // Four hops on average, at five cycles each, and 14 cycles at the ends.
        assertThat(sweep.zeroLoadLatencyNs()).isEqualTo(2 * (4 * 5 + 14));
        assertThat(light.meanLatencyNs()).isCloseTo(sweep.zeroLoadLatencyNs(), withinPercentage(2));
        assertThat(light.accepted()).isCloseTo(0.02, withinPercentage(4));
    }

    /** Seven flows share the busiest link, so it is full at a load of 1/7. */
    @Test
    void aFewNodesFallBehindWhenOnlyTheirFlowsAreOverloaded() {
        Sweep sweep = new Sweep(Rig.textbook(""), 64, Pattern.TRANSPOSE, 1);

        assertThat(sweep.at(0.12, 3000, 20_000).backloggedNodes()).isZero();
        assertThat(sweep.at(0.16, 3000, 20_000).backloggedNodes()).isBetween(2, 14);
    }

    @Test
    void longPacketsCostNoMoreFlitsToMeasure() {
        Sweep sweep = new Sweep(Rig.textbook("packet-bytes=4096"), 1, Pattern.UNIFORM, 1);

        // 50,000 packets would be 200 million.
        assertThat(sweep.at(0.5).flitHops()).isBetween(2_500_000L, 4_000_000L);
        assertThatThrownBy(() -> new Sweep(Rig.textbook("packet-bytes=4097"), 1, Pattern.UNIFORM, 1))
                .hasMessageContaining("makes 4097 flits");
    }
}
