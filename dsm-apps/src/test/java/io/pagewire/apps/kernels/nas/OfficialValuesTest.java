package io.pagewire.apps.kernels.nas;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OfficialValuesTest {
    /** Tests run in the module's folder. */
    private static final Path VALUES = Path.of("../../shared/kernels/nas-values.csv");

    /** A figure with its relative tolerance. */
    private record Figure(double value, double tolerance) {}

    @ParameterizedTest
    @EnumSource(ProblemClass.class)
    void theFiguresAreThePublishedOnes(ProblemClass problemClass) throws IOException {
        assumeTrue(Files.isRegularFile(VALUES), "the official values are not beside the repository");
        Map<String, Figure> published = new HashMap<>();
        for (String line : Files.readAllLines(VALUES)) {
            String[] fields = line.split(",", -1);
            if (List.of("EP", "IS", "CG").contains(fields[0]) && fields[1].equals(problemClass.name())) {
                published.put(fields[2], new Figure(Double.parseDouble(fields[3]), Double.parseDouble(fields[4])));
            }
        }

        assertThat(figures(problemClass)).isEqualTo(published);
    }

    private static Map<String, Figure> figures(ProblemClass problemClass) {
        Map<String, Figure> figures = new HashMap<>();
        EpProblem ep = EpProblem.official(problemClass);
        figures.put("accepted", new Figure((double) ep.accepted(), 0));
        figures.put("sum_x", new Figure(ep.sumX(), EpProblem.TOLERANCE));
        figures.put("sum_y", new Figure(ep.sumY(), EpProblem.TOLERANCE));
        figures.put("sum_abs_x", new Figure(ep.sumAbsX(), EpProblem.TOLERANCE));
        figures.put("sum_abs_y", new Figure(ep.sumAbsY(), EpProblem.TOLERANCE));
        for (IsProblem.Probe probe : IsProblem.official(problemClass).probes()) {
            for (int round = 1; round <= IsProblem.ROUNDS; round++) {
                figures.put("rank_position_" + probe.position() + "_round_" + round, new Figure(probe.rank(round), 0));
            }
        }
        figures.put("zeta", new Figure(CgProblem.official(problemClass).zeta(), CgProblem.TOLERANCE));
        return figures;
    }
}
