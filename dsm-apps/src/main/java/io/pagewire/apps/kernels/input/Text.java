package io.pagewire.apps.kernels.input;

import io.pagewire.apps.kernel.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A line of a file or a part of one, which knows its place so that it can be complained about. */
public record Text(Path file, int line, String value) {
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^A-Z0-9_].*");
    private static final int MAX_QUOTED = 40;

    /** Whole numbers of this many digits are exact as a {@code double}. */
    private static final int EXACT_DIGITS = 15;

    /** Returns the part from this index on, without blanks around it. */
    public Text from(int index) {
        return new Text(file, line, value.substring(index).strip());
    }

    /** Returns the part before the first such mark, or everything if there is none. */
    public Text before(char mark) {
        int end = value.indexOf(mark);
        return end < 0 ? this : new Text(file, line, value.substring(0, end).strip());
    }

    /** Returns the first words, up to a limit. */
    public List<Text> words(int limit) {
        List<Text> words = new ArrayList<>();
        int start = 0;
        while (start < value.length() && words.size() < limit) {
            int blank = value.indexOf(' ', start);
            int end = blank < 0 ? value.length() : blank;
            if (end > start) words.add(new Text(file, line, value.substring(start, end)));
            start = end + 1;
        }
        return words;
    }

    /** Returns the leading name in capitals, without the remark that may follow it. */
    public String name() {
        return NOT_IN_A_NAME.matcher(value.toUpperCase(Locale.ROOT)).replaceFirst("");
    }

    /** Refuses control characters, which are the sign of an archive, a binary file or UTF-16. */
    public void requirePlain() {
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) < ' ') {
                throw error("control characters: this is not plain text; unpack it if need be, and save it as UTF-8");
            }
        }
    }

    /** Reads a finite number, whose exponent may have Fortran's {@code D}. */
    public double number() {
        boolean onlyDigits = !value.isEmpty();
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c >= '0' && c <= '9') continue;
            // Java's parser alone would also take NaN, 0x1p3 and 5f.
            if (".-+eEdD".indexOf(c) < 0) throw notANumber();
            onlyDigits = false;
        }
        if (onlyDigits && value.length() <= EXACT_DIGITS) return (double) Long.parseLong(value);
        try {
            double number = Double.parseDouble(value.replace('D', 'e').replace('d', 'e'));
            if (Double.isInfinite(number)) throw error(quoted() + " is too large");
            return number;
        } catch (NumberFormatException e) {
            throw notANumber();
        }
    }

    private BadInputException notANumber() {
        String advice = value.contains(",") ? "; write decimals with a point, and only blanks between numbers" : "";
        return error(quoted() + " is not a number" + advice);
    }

    /** Reads a whole number in any spelling, such as {@code 12.0} or {@code 1.2e1}. */
    public long whole(String what, long min, long max) {
        double number = number();
        if (number != Math.rint(number)) throw error(what + " " + quoted() + " is not a whole number");
        if (number < (double) min || number > (double) max) {
            throw error(what + " " + quoted() + " must be from " + min + " to " + max);
        }
        return (long) number;
    }

    /** Returns the text in quotes, cut to a length that suits a message. */
    public String quoted() {
        return "'" + (value.length() > MAX_QUOTED ? value.substring(0, MAX_QUOTED) + "..." : value) + "'";
    }

    /** Returns the file and the line, as a message begins with them. */
    public String place() {
        return file + ":" + line;
    }

    /** Returns a complaint about this place, for the caller to throw. */
    public BadInputException error(String cause) {
        return new BadInputException(place() + ": " + cause);
    }
}
