package io.pagewire.apps.kernels.treadmarks.tsp;

import io.pagewire.apps.kernel.BadInputException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A line of a file or a part of one, which knows its place so that it can be complained about. */
record Text(Path file, int line, String value) {
    private static final Pattern BLANK = Pattern.compile(" ");
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^A-Z0-9_].*");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final int MAX_QUOTED = 40;

    Text from(int index) {
        return new Text(file, line, value.substring(index).strip());
    }

    Stream<Text> words() {
        return BLANK.splitAsStream(value).filter(word -> !word.isEmpty()).map(word -> new Text(file, line, word));
    }

    /** Returns the leading name in capitals, without the remark that may follow it. */
    String name() {
        return NOT_IN_A_NAME.matcher(value.toUpperCase(Locale.ROOT)).replaceFirst("");
    }

    /** Reads a number. Java's parser alone would also take {@code NaN}, {@code 0x1p3} and {@code 5d}. */
    double number() {
        if (!NUMBER.matcher(value).matches()) {
            String advice = value.contains(",") ? "; write decimals with a point, and only blanks between numbers" : "";
            throw error(quoted() + " is not a number" + advice);
        }
        double number = Double.parseDouble(value);
        if (Double.isInfinite(number)) throw error(quoted() + " is too large");
        return number;
    }

    /** Reads a whole number in any spelling, such as {@code 12.0} or {@code 1.2e1}. */
    long whole(String what, long min, long max) {
        double number = number();
        if (number != Math.rint(number)) throw error(what + " " + quoted() + " is not a whole number");
        if (number < (double) min || number > (double) max) {
            throw error(what + " " + quoted() + " must be from " + min + " to " + max);
        }
        return (long) number;
    }

    String quoted() {
        return "'" + (value.length() > MAX_QUOTED ? value.substring(0, MAX_QUOTED) + "..." : value) + "'";
    }

    BadInputException error(String cause) {
        return new BadInputException(file + ":" + line + ": " + cause);
    }
}
