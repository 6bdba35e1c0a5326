package io.pagewire.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ResultsTest {
    private final Suite suite = new Suite();

    private String tableOf(String name, double[] baselineCosts, double[] costs) {
        List<Case> cases = suite.select(List.of(name));
        Results results = new Results(cases);
        for (int round = 0; round < costs.length; round++) {
            results.add(cases.get(0), new Forks.Measurement(baselineCosts[round], List.of()));
            results.add(cases.get(1), new Forks.Measurement(costs[round], List.of()));
        }
        return results.table().replaceAll(" +", " ");
    }

    @Test
    void ratiosPairTheCostsOfOneRound() {
        assertThat(tableOf("barrier-2", new double[] {1000, 2000, 10_000}, new double[] {3000, 8000, 20_000}))
                .endsWith("barrier-2 8.00 us 3.00 - 20.0 3.00 2.00 - 4.00 datagram-exchange");
    }

    @Test
    void aLowerThroughputIsAHigherRatio() {
        assertThat(tableOf("bulk", new double[] {0.5, 0.5}, new double[] {1, 2}))
                .endsWith("bulk 750 MB/s 500 - 1000 3.00 2.00 - 4.00 datagram-stream");
    }
}
