package io.pagewire.apps.kernels.splash.cholesky;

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
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One small matrix, each time spelled or damaged in one way. */
class MatrixMarketReaderTest {
    private static final double[][] EXPECTED = {{40, -1, 0}, {-1, 50, 2}, {0, 2, 60}};

    private static final String LOWER = """
            %%MatrixMarket matrix coordinate real symmetric
            % a remark
            3 3 5
            1 1 40
            2 1 -1
            2 2 50
            3 2 2
            3 3 60
            """;

    private static final String GENERAL =
            LOWER.replace("symmetric", "general").replace("3 3 5", "3 3 7") + "1 2 -1\n2 3 2\n";

    private static final String TRIANGLE = "%%MatrixMarket matrix array real symmetric\n3 3\n40\n-1\n0\n50\n2\n60\n";
    private static final String SQUARE = "%%MatrixMarket matrix array real general\n3 3\n40 -1 0\n-1 50 2\n0 2 60\n";

    @TempDir
    private Path folder;

    private static String plus(String line) {
        return LOWER.replace("3 3 5", "3 3 6") + line;
    }

    static Stream<String> spellings() {
        return Stream.of(
                LOWER,
                "\uFEFF" + LOWER.replace("\n", "\r\n"),
                LOWER.replace("\n", "\r"),
                LOWER.replace(" ", "\t"),
                LOWER.replace(" ", " \u00A0"),
                "\n" + LOWER.replace("\n", "  \n\n  "),
                LOWER.toUpperCase(Locale.ROOT),
                LOWER.toLowerCase(Locale.ROOT),
                LOWER.replace("%%", "%"),
                LOWER.replace("%%", "%% "),
                "% first\n# second\n" + LOWER.replace("50\n", "50 % stiff\n%\n# more\n") + "% the end",
                LOWER.strip(),
                LOWER + "\u001A",
                LOWER.replace("40", "0.4D+02").replace("50", "5.d1").replace("60", "+.6E2"),
                LOWER.replace("3 2 2", "3.0 2.000e+00 002"),
                LOWER.replace("real", "integer"),
                LOWER.replace("real symmetric", "double hermitian"),
                LOWER.replace("2 1 -1", "1 2 -1").replace("3 2 2", "2 3 2"),
                LOWER.replace("2 1 -1", "1 2 -1"),
                LOWER.replace("1 1 40\n", "") + "1 1 40",
                plus("3 1 0"),
                plus("2 2 -5").replace("50", "55"),
                plus("3 2 1").replace("3 2 2", "3 2 1"),
                GENERAL,
                GENERAL.replace("3 3 7", "3 3 8") + "1 3 0",
                GENERAL.replace("1 2 -1", "1 2 -1.0000000000000002"),
                TRIANGLE,
                SQUARE,
                SQUARE.replace(" -1 ", "\n-1\n"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        SparseMatrix matrix = read(text.getBytes(UTF_8)).matrix();

        assertThat(Pattern.dense(matrix)).isDeepEqualTo(EXPECTED);
        assertThat(matrix.fingerprint())
                .isEqualTo(read(LOWER.getBytes(UTF_8)).matrix().fingerprint());
    }

    @Test
    void ignoresTheEncodingOfComments() throws IOException {
        Problem problem = read(LOWER.replace("remark", "Br\u00FCcke").getBytes(ISO_8859_1));

        assertThat(Pattern.dense(problem.matrix())).isDeepEqualTo(EXPECTED);
    }

    @Test
    void countsTheEntriesThatItAddedUpAndKnowsEachRowsLine() throws IOException {
        Problem problem = read(plus("3 2 1").getBytes(UTF_8));

        assertThat(problem.summedEntries()).isEqualTo(1);
        assertThat(problem.placeOfRow().apply(1)).endsWith("sample.mtx:6");
        assertThat(read(GENERAL.getBytes(UTF_8)).summedEntries()).isZero();
    }

    static Stream<Arguments> badFiles() {
        return Stream.of(
                arguments("", 1, "holds no matrix"),
                arguments(LOWER.substring(LOWER.indexOf("% a")), 2, "before any banner"),
                arguments(LOWER.replace(" symmetric", ""), 1, "banner is incomplete"),
                arguments(LOWER.replace("matrix", "vector"), 1, "'vector' in place of matrix"),
                arguments(LOWER.replace("symmetric", "symetric"), 1, "'symetric' in place of"),
                arguments(LOWER.replace("real", "pattern"), 1, "only a pattern"),
                arguments(LOWER.replace("real", "complex"), 1, "complex"),
                arguments(LOWER.replace("symmetric", "skew-symmetric"), 1, "not positive definite"),
                arguments(Banner.EXAMPLE, 1, "cut short"),
                arguments(LOWER.replace("3 3 5", "3 4 5"), 3, "not square"),
                arguments(LOWER.replace("3 3 5", "3 3"), 3, "rows, columns and entries"),
                arguments(LOWER.replace("3 3 5", "0 0 0"), 3, "from 1 to 50000000"),
                arguments(LOWER.replace("3 3 5", "4000000000 4000000000 5"), 3, "from 1 to 50000000"),
                arguments(LOWER.replace("3 3 5", "3 3 99999999999999999999"), 3, "to 500000000"),
                arguments(LOWER.replace("3 3 5", "40000000 40000000 5"), 3, "cannot fill a diagonal"),
                arguments(TRIANGLE.replace("3 3", "1000000 1000000"), 2, "500000500000 entries"),
                arguments(LOWER.replace("3 3 60\n", ""), 7, "cut short: it ends after 4 of the 5 entries"),
                arguments(LOWER.replace(" 60\n", ""), 8, "a row, a column and a value"),
                arguments(LOWER.replace("60", "6e"), 8, "'6e' is not a number"),
                arguments(LOWER + "3 1 1", 9, "more than the 5 entries that line 3 declares"),
                arguments(LOWER + LOWER, 11, "more than the 5 entries"),
                arguments(LOWER.replace("50", "50 0"), 6, "a row, a column and a value"),
                arguments(LOWER.replace("1 1 40", "0 0 40"), 4, "counts from 1"),
                arguments(LOWER.replace("3 2 2", "4 2 2"), 7, "row '4' must be from 1 to 3"),
                arguments(LOWER.replace("3 2 2", "3 1.5 2"), 7, "not a whole number"),
                arguments(LOWER.replace("50", "NaN"), 6, "'NaN' is not a number"),
                arguments(LOWER.replace("50", "-inf"), 6, "'-inf' is not a number"),
                arguments(LOWER.replace("50", "1e999"), 6, "too large"),
                arguments(plus("2 2 1e308").replace("50", "1e308"), 9, "sum of the entries"),
                arguments(LOWER.replace("50", "50,5"), 6, "decimals with a point"),
                arguments(LOWER.replace("2 2 50", "2,2,50"), 6, "only blanks between numbers"),
                arguments(LOWER.replace("real", "integer").replace("50", "50.5"), 6, "must say real"),
                arguments(LOWER.replace("2 2 50", "3 1 1"), 3, "(2, 2) is missing"),
                arguments(LOWER.replace("50", "-50"), 6, "not positive definite: diagonal entry (2, 2) is -50"),
                arguments(TRIANGLE.replace("50", "0"), 6, "(2, 2) is 0"),
                arguments(LOWER.replace("3 2 2", "3 2 55"), 7, "not positive definite: (3, 2) is 55"),
                arguments(plus("1 2 -1"), 9, "(1, 2) mirrors the entry on line 5"),
                arguments(GENERAL.replace("2 3 2", "2 3 2.001"), 10, "not symmetric: (2, 3) is 2.001"),
                arguments(LOWER.replace("symmetric", "general"), 5, "change the banner's general to symmetric"),
                arguments(SQUARE.replace("0 2 60", "0 3 60"), 5, "not symmetric"),
                arguments(TRIANGLE.replace("-1\n0", "-1 0"), 4, "by rows or by columns"),
                arguments(TRIANGLE + "7\n8\n9\n", 9, "more than the 6 entries"));
    }

    @ParameterizedTest
    @MethodSource("badFiles")
    void refusesBadFilesWithLineAndCause(String text, int line, String cause) {
        assertRefused(text.getBytes(UTF_8), line, cause);
    }

    @Test
    void refusesWhatIsNotPlainText() {
        assertRefused(LOWER.getBytes(UTF_16), 1, "save it as UTF-8");
        assertRefused(new byte[] {0x1F, (byte) 0x8B, 8, 0, 0}, 1, "unpack it");
    }

    private void assertRefused(byte[] bytes, int line, String cause) {
        assertThatThrownBy(() -> read(bytes))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(folder.resolve("sample.mtx") + ":" + line + ": ")
                .hasMessageContaining(cause);
    }

    private Problem read(byte[] bytes) throws IOException {
        return MatrixMarketReader.read(Files.write(folder.resolve("sample.mtx"), bytes));
    }
}
