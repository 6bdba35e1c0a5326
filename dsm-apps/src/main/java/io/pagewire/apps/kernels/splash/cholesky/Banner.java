package io.pagewire.apps.kernels.splash.cholesky;

import io.pagewire.apps.kernels.input.Text;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What the first line of a Matrix Market file declares.
 *
 * @param isArray whether all values are listed, without their rows and columns
 * @param isGeneral whether both triangles are listed
 */
record Banner(boolean isArray, boolean isInteger, boolean isGeneral) {
    static final String EXAMPLE = "%%MatrixMarket matrix coordinate real symmetric";

    /** C's printf turns the two percent signs into one. */
    private static final Pattern START = Pattern.compile("%++ *+MatrixMarket\\b", Pattern.CASE_INSENSITIVE);

    static boolean isOn(Text line) {
        return START.matcher(line.value()).lookingAt();
    }

    /** Refuses the kinds of matrix that can have no real Cholesky factor. */
    static Banner parse(Text line) {
        line.requirePlain();
        String rest = START.matcher(line.value()).replaceFirst("").toLowerCase(Locale.ROOT);
        List<Text> words = new Text(line.file(), line.line(), rest).words(4);
        if (words.size() < 4) throw line.error("the banner is incomplete; it should read like " + EXAMPLE);
        String field = words.get(2).value();
        if (field.equals("pattern")) throw line.error("the file holds only a pattern, with no values to factor");
        if (field.equals("complex")) throw line.error("the matrix is complex, and only real ones are supported");
        if (words.get(3).value().equals("skew-symmetric")) {
            throw line.error("a skew-symmetric matrix is not positive definite");
        }
        choose(words.get(0), "matrix");
        return new Banner(
                choose(words.get(1), "coordinate", "array").equals("array"),
                choose(words.get(2), "real", "double", "integer").equals("integer"),
                choose(words.get(3), "symmetric", "hermitian", "general").equals("general"));
    }

    private static String choose(Text word, String... choices) {
        if (List.of(choices).contains(word.value())) return word.value();
        throw word.error("the banner has " + word.quoted() + " in place of " + String.join(" or ", choices));
    }

    double value(Text word) {
        double value = word.number();
        if (isInteger && value != Math.rint(value)) {
            throw word.error(word.quoted() + " is not a whole number; if it is right, the banner must say real");
        }
        return value;
    }
}
