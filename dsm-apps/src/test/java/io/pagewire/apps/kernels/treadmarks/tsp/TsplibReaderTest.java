package io.pagewire.apps.kernels.treadmarks.tsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.pagewire.apps.kernel.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Small files, each spelled or damaged in one way. */
class TsplibReaderTest {
    private static final String TRIANGLE = """
            NAME: triangle
            TYPE: TSP
            DIMENSION: 3
            EDGE_WEIGHT_TYPE: EUC_2D
            NODE_COORD_SECTION
            1 0 0
            2 30 0
            3 0 40
            EOF
            """;

    private static final String MATRIX = """
            TYPE: TSP
            DIMENSION: 3
            EDGE_WEIGHT_TYPE: EXPLICIT
            EDGE_WEIGHT_FORMAT: FULL_MATRIX
            EDGE_WEIGHT_SECTION
            0 30 40
            30 0 50
            40 50 0
            EOF
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "FULL_MATRIX, 9 1 2 3 1 9 4 5 2 4 9 6 3 5 6 9",
        "UPPER_ROW, 1 2 3 4 5 6",
        "LOWER_ROW, 1 2 4 3 5 6",
        "UPPER_DIAG_ROW, 0 1 2 3 0 4 5 0 6 0",
        "LOWER_DIAG_ROW, 0 1 0 2 4 0 3 5 6 0",
        "UPPER_COL, 1 2 4 3 5 6",
        "LOWER_COL, 1 2 3 4 5 6",
        "UPPER_DIAG_COL, 999 1 999 2 4 999 3 5 6 999",
        "LOWER_DIAG_COL, 0 1 2 3 0 4 5 0 6 0"
    })
    void readsEveryMatrixFormat(String format, String numbers) throws IOException {
        String text = "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: %s\nEDGE_WEIGHT_SECTION\n%s";
        assertThat(weights(text.formatted(format, numbers).getBytes(UTF_8))).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
    }

    @ParameterizedTest
    @CsvSource({
        "EUC_2D, 0 0, 1.5 2, 3",
        "EUC_2D, 0 0, 1 1, 1",
        "EUC_3D, 1 1 1, 3 4 -5, 7",
        "MAX_2D, 0 0, -3.5 2, 4",
        "MAX_3D, 0 0 0, 1 2 9.4, 9",
        "MAN_2D, 0 0, 1.3 -1.3, 3",
        "MAN_3D, 0 0 0, 1 2 3, 6",
        "CEIL_2D, 0 0, 1 1, 2",
        "CEIL_2D, 0 0, 3 4, 5",
        "ATT, 0 0, 10 0, 4",
        "ATT, 0 0, 30 10, 10",
        // Along the equator, a degree is 111.32 km; 50 minutes each way are a degree and two thirds.
        "GEO, 0 0, 0 1, 112",
        "GEO, 0 -0.50, 0 0.50, 186",
        "GEO, 48.08 11.35, 48.08 11.35, 1"
    })
    void computesEveryDistance(String type, String first, String second, long weight) throws IOException {
        String text = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: %s\nNODE_COORD_SECTION\n1 %s\n2 %s\n";
        assertThat(weights(text.formatted(type, first, second).getBytes(UTF_8))).containsExactly(weight);
    }

    static Stream<String> spellings() {
        return Stream.of(
                TRIANGLE,
                TRIANGLE.replace("\n", "\r\n"),
                TRIANGLE.replace("\n", "\r"),
                "\uFEFF" + TRIANGLE,
                TRIANGLE.toLowerCase(Locale.ROOT),
                TRIANGLE.replace(" ", "\t"),
                TRIANGLE.replace(" ", "\u00A0"),
                TRIANGLE.replace(": ", ":"),
                TRIANGLE.replace(": ", "  "),
                TRIANGLE.replace(":", " :").replace("\n", "  \n\n  "),
                TRIANGLE.replace("SECTION", "SECTION :"),
                TRIANGLE.replace("TSP", "TSP (A. Person)"),
                TRIANGLE.replace("TYPE: TSP", "COMMENT: DIMENSION: 9\nCOMMENT\n# a remark"),
                TRIANGLE.replace("DIMENSION: 3\n", "").replace("EOF", "DIMENSION: 3"),
                TRIANGLE.replace("2 30 0\n3 0 40", "003 -0.0 4.0e+01\n2 +3E1 .0"),
                TRIANGLE.replace("\nEOF\n", ""),
                TRIANGLE + "Saved on Monday\n\u001A",
                MATRIX.replace("40\n30", "40.0 3e1"),
                MATRIX.replace("EOF", "DISPLAY_DATA_SECTION\n1 5 5\n2 6 6\n3 7 7"),
                MATRIX.replace("EOF", "NODE_COORD_SECTION\n1 5 5\n2 6 6\n3 7 7"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        assertThat(weights(text.getBytes(UTF_8))).containsExactly(30L, 40L, 50L);
    }

    @Test
    void ignoresTheEncodingOfComments() throws IOException {
        assertThat(weights(("COMMENT: St\u00E4dte, caf\u00E9\n" + TRIANGLE).getBytes(ISO_8859_1)))
                .containsExactly(30L, 40L, 50L);
    }

    static Stream<Arguments> badFiles() {
        return Stream.of(
                arguments("", 1, "no instance"),
                arguments("x,y\n1,2\n", 1, "no TSPLIB keyword"),
                arguments(TRIANGLE.replace("TSP", "ATSP"), 2, "'ATSP' is not supported"),
                arguments(TRIANGLE.replace("TSP", "TOUR"), 2, "holds a tour"),
                arguments("TOUR_SECTION\n1 2 3 -1", 1, "holds a tour"),
                arguments(TRIANGLE.replace("EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), 9, "FIXED_EDGES_SECTION is not"),
                arguments(TRIANGLE.replace("EOF", "FIXED_EDGES\n1 2\n-1"), 9, "no TSPLIB keyword"),
                arguments(TRIANGLE.replace("EOF", "EDGE_WEIGHT_SECTION\n1 2 3"), 9, "not EXPLICIT"),
                arguments(TRIANGLE.replace("EUC_2D", "XRAY1"), 4, "'XRAY1' is not supported"),
                arguments(TRIANGLE.replace("EUC_2D", "EUC_3D"), 6, "3 coordinates"),
                arguments(TRIANGLE.replace("DIMENSION: 3\n", ""), 8, "without DIMENSION"),
                arguments(TRIANGLE.replace(": 3", ": 99999999999999999999"), 3, "from 1 to 500"),
                arguments(TRIANGLE.replace(": 3", ": 0"), 3, "from 1 to 500"),
                arguments(TRIANGLE.replace(": 3", ": 2"), 8, "city number '3' must be from 1 to 2"),
                arguments(TRIANGLE.replace("EOF", "DIMENSION: 4"), 9, "already given on line 3"),
                arguments(TRIANGLE.replace("NODE_COORD_SECTION\n", ""), 5, "inside a section"),
                arguments(TRIANGLE.replace("2 30 0\n", ""), 7, "city 2 is missing"),
                arguments(TRIANGLE.replace("3 0 40", "2 0 40"), 8, "city 2 was already given on line 7"),
                arguments(TRIANGLE.replace(" 40\nEOF\n", ""), 8, "2 coordinates"),
                arguments(TRIANGLE.replace("30 0", "30 0 7"), 7, "2 coordinates"),
                arguments(TRIANGLE.replace("30", "NaN"), 7, "'NaN' is not a number"),
                arguments(TRIANGLE.replace("30", "30d"), 7, "'30d' is not a number"),
                arguments(TRIANGLE.replace("30", "30,5"), 7, "decimals with a point"),
                arguments(TRIANGLE.replace("30", "1e999"), 7, "too large"),
                arguments(TRIANGLE.replace("30", "1e200"), 7, "city 1 to city 2 exceeds"),
                arguments(TRIANGLE + TRIANGLE, 10, "after EOF"),
                arguments(MATRIX.replace("40 50 0\nEOF", "40"), 8, "ends after 7 of the 9 weights"),
                arguments(MATRIX.replace("EOF", "7"), 9, "'7' is more than the 9 weights"),
                arguments(MATRIX.replace("40 50", "40 51"), 8, "not symmetric"),
                arguments(MATRIX.replace("50", "50.5"), 7, "not a whole number"),
                arguments(MATRIX.replace("50", "9223372036854775808"), 7, "to 1000000000000"),
                arguments(MATRIX.replace("FULL_MATRIX", "FUNCTION"), 4, "'FUNCTION' is not supported"),
                arguments(
                        MATRIX.replace("FULL_MATRIX", "UPPER_DIAG_ROW").replace("0 30 40\n30 0 50", "0\n30 0"),
                        8,
                        "diagonal"),
                arguments(MATRIX.replace("EOF", "DISPLAY_DATA_SECTION\n1 5 5"), 10, "1 of 3 cities"));
    }

    @ParameterizedTest
    @MethodSource("badFiles")
    void refusesBadFilesWithLineAndCause(String text, int line, String cause) throws IOException {
        assertRefused(save(text.getBytes(UTF_8)), ":" + line + ": ", cause);
    }

    @Test
    void refusesWhatIsNoTextFile() throws IOException {
        assertRefused(folder, ": ", "not a regular file");
        assertRefused(folder.resolve("absent.tsp"), ": ", "no such file");
        assertRefused(save(new byte[] {0x1F, (byte) 0x8B, 8, 0, 0}), ":1: ", "not plain text");
        assertRefused(save(TRIANGLE.getBytes(UTF_16)), ":1: ", "save it as UTF-8");
        assertRefused(save(new byte[17 << 20]), ": ", "larger than 16 MiB");
    }

    private static void assertRefused(Path file, String place, String cause) {
        assertThatThrownBy(() -> TsplibReader.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + place)
                .hasMessageContaining(cause);
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("sample.tsp"), bytes);
    }

    /** Returns the upper triangle, row by row. */
    private List<Long> weights(byte[] bytes) throws IOException {
        Instance instance = TsplibReader.read(save(bytes));
        List<Long> weights = new ArrayList<>();
        for (int a = 0; a < instance.cities(); a++) {
            for (int b = a + 1; b < instance.cities(); b++) weights.add(instance.weight(a, b));
        }
        return weights;
    }
}
