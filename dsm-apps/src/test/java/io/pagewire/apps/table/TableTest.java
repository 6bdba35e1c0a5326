package io.pagewire.apps.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import org.junit.jupiter.api.Test;

class TableTest {
    private final Table table = new Table("name", "value")
            .add("=SUM(A1)", Table.rounded(-1e-7, 8))
            .add("a, \"%s\"", Table.rounded(Double.NaN, 2))
            .add("c", 12);

    @Test
    void alignsNumbersToTheRight() {
        assertThat(table.toText().lines())
                .containsExactly(
                        "name            value", "=SUM(A1)  -0.00000010", "a, \"%s\"", "c                  12");
    }

    @Test
    void keepsTextAsTextInCsv() {
        assertThat(table.toCsv().lines())
                .containsExactly("name,value", "'=SUM(A1),-0.00000010", "\"a, \"\"%s\"\"\",", "c,12");
    }

    @Test
    void writesNoValueAsNullInJson() {
        assertThat(JsonParser.parseString(table.toJson())).isEqualTo(JsonParser.parseString("""
                        [{"name": "=SUM(A1)", "value": -1e-7}, {"name": "a, \\"%s\\"", "value": null},
                         {"name": "c", "value": 12}]"""));
    }
}
