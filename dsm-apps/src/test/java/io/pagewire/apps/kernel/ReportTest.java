package io.pagewire.apps.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static Report report(Outcome outcome) {
        return new Report("demo", 4, 2, outcome, new Cost(1_500_000_000, 7, 800, 9, 3));
    }

    @Test
    void writesOneJsonObject() {
        Outcome outcome = new Outcome(true, 2085L).with("name", "a \"b\"").with("tour", List.of(1, 2));

        assertThat(report(outcome).toJson())
                .isEqualTo("{\"kernel\":\"demo\",\"nodes\":4,\"threads\":2,\"verified\":true,\"result\":2085,"
                        + "\"name\":\"a \\\"b\\\"\",\"tour\":[1,2],"
                        + "\"seconds\":1.5,\"messages\":7,\"bytes\":800,\"remoteFaults\":9,\"multicasts\":3}");
    }

    @Test
    void staysValidJsonWhenTheResultIsNotANumber() {
        assertThat(report(new Outcome(false, Double.NaN)).toJson()).contains("\"verified\":false,\"result\":null");
    }

    @Test
    void writesAFieldOnEachLineOfText() {
        assertThat(report(new Outcome(true, 0.5)).toText().lines())
                .contains("verified      true", "result        0.5", "remoteFaults  9");
    }
}
