package io.pagewire.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WideCommandTest {
    @Test
    void anOperationBringsItsPlainOneAndIsMarkedByItsWorseRatio() {
        List<Probe> probes = Probe.matching(List.of("int span get"));
        Map<String, Double> costs = Map.of(
                "int plain get/10007/1", 1.0,
                "int plain get/100071/1", 1.0,
                "int span get/10007/1", 1.0,
                "int span get/100071/1", 3.0,
                "int span get/10007/4", 1.5,
                "int span get/100071/4", 1.5);

        assertThat(WideCommand.table(probes, costs).toCsv().lines().skip(1))
                .containsExactly(
                        "int plain get,element,10007/100071 elements,1.00,1.00,,,1.00,,,",
                        "int span get,element,10007/100071 elements,1.00,3.00,1.50,1.50,3.00,1.50,3.00,SIZE PLAIN");
    }

    @Test
    void namesAreDistinctAndAnUnknownOneIsRefused() {
        assertThat(Probe.matching(List.of())).extracting(Probe::name).doesNotHaveDuplicates();
        assertThatThrownBy(() -> Probe.matching(List.of("teleport"))).hasMessageContaining("\"teleport\"");
    }
}
