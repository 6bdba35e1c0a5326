package io.pagewire.apps.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Consistency;
import io.pagewire.apps.kernel.Cost;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Measurement PLAIN = taking(true, 7, 6);
    private final Comparison comparison = new Comparison(2);

    private static Measurement taking(boolean verified, double result, long... seconds) {
        List<Cost> costs = Arrays.stream(seconds)
                .mapToObj(time -> new Cost(time * 1_000_000_000, time, 10 * time, 100 * time, 0))
                .toList();
        return Measurement.fromJson(new Measurement(verified, result, costs).toJson());
    }

    @Test
    void showsTheMedianRunAgainstPlainJavaAndMarksCrowdedCores() {
        comparison.add("lu", List.of(), new Setup(1, 1, Consistency.LAZY_RELEASE), taking(true, 7, 8), PLAIN);
        comparison.add("lu", List.of("x", "y"), new Setup(3, 1, Consistency.SCOPE), taking(true, 7, 9, 3, 4), PLAIN);

        assertThat(comparison.table().toCsv().lines().skip(1))
                .containsExactly(
                        "lu,,1,1,lazy-release,8.000000,0.00,6.000000,0.75,8,80,800,true,false",
                        "lu,x y,3,1,scope,4.000000,1.50,6.000000,1.50,4,40,400,true,true");
        assertThat(comparison.wrongRuns()).isEmpty();
    }

    @Test
    void namesRunsThatDidNotVerifyOrDisagreeWithPlainJava() {
        Setup setup = new Setup(2, 1, Consistency.SCOPE);
        comparison.add("a", List.of(), setup, taking(false, 7, 1), PLAIN);
        comparison.add("b", List.of(), setup, taking(true, 7.001, 1), PLAIN);
        comparison.add("c", List.of(), setup, taking(true, Double.NaN, 1), PLAIN);

        assertThat(comparison.wrongRuns())
                .containsExactly("a on 2 nodes, scope", "b on 2 nodes, scope", "c on 2 nodes, scope");
    }
}
