package io.pagewire.apps.chart;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LinePlotTest {
    @Test
    void axesEndAtRoundMarks() {
        assertThat(Axis.linear(new double[] {0.1, 0.33}).marks().stream().map(Axis::label))
                .containsExactly("0", "0.05", "0.1", "0.15", "0.2", "0.25", "0.3", "0.35");
        assertThat(Axis.logarithmic(new double[] {1, 6}).marks().stream().map(Axis::label))
                .containsExactly("1", "2", "4", "8");
        assertThat(Axis.logarithmic(new double[] {1, 16}).share(4)).isEqualTo(0.5);
    }

    @Test
    void drawsPointsInOrderAndLeavesOutThoseWithoutAValue() {
        String svg = new LinePlot("", "", "")
                .add("", new double[] {8, 2, 0}, new double[] {8, Double.NaN, 0})
                .draw()
                .toString();

        assertThat(svg).contains("points=\"84.0,400.0 690.0,48.0\"").doesNotContain("NaN");
    }

    @Test
    void textStaysText() {
        String svg = new LinePlot("<script>", "a&b", "\u0001")
                .add("\"/>", new double[0], new double[0])
                .draw()
                .toString();

        assertThat(svg).contains("&lt;script&gt;", "a&amp;b", "&quot;/&gt;").doesNotContain("<script", "\u0001");
    }
}
