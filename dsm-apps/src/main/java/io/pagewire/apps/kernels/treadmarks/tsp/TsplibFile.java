package io.pagewire.apps.kernels.treadmarks.tsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The syntax of a TSPLIB file: its headers and sections, in any order. {@link TsplibReader} gives them meaning. */
final class TsplibFile {
    /** Twice the size of the largest matrix with every weight written out to 32 characters. */
    private static final int MAX_BYTES = 16 << 20;

    /** Every line holds a number, so a section with more is too long whatever the headers say. */
    private static final int MAX_SECTION_LINES = Instance.MAX_CITIES * Instance.MAX_CITIES;

    /** Tabs, no-break spaces, the byte-order mark and its invisible kin, and DOS's end-of-file mark. */
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Z}\\p{Cf}\\x1A]");

    private static final Pattern KEY = Pattern.compile("([A-Za-z]\\w*+) *+[:=]?");

    /** Every keyword of TSPLIB 95. */
    enum Keyword {
        NAME,
        TYPE,
        COMMENT,
        DIMENSION,
        CAPACITY,
        EDGE_WEIGHT_TYPE,
        EDGE_WEIGHT_FORMAT,
        EDGE_DATA_FORMAT,
        NODE_COORD_TYPE,
        DISPLAY_DATA_TYPE,
        NODE_COORD_SECTION,
        DEPOT_SECTION,
        DEMAND_SECTION,
        EDGE_DATA_SECTION,
        FIXED_EDGES_SECTION,
        DISPLAY_DATA_SECTION,
        TOUR_SECTION,
        EDGE_WEIGHT_SECTION,
        EOF
    }

    /** A keyword with what follows it on its line and, for a section, its lines of data. */
    record Entry(Keyword keyword, Text text, List<Text> lines) {
        /** Returns the last line, which is where a section that is too short stops. */
        Text end() {
            return lines.isEmpty() ? text : lines.get(lines.size() - 1);
        }
    }

    private final Map<Keyword, Entry> entries = new EnumMap<>(Keyword.class);
    private @Nullable Entry openSection;
    private Text lastLine;

    TsplibFile(Path file) {
        lastLine = new Text(file, 1, "");
        Iterator<String> lines = contents(file).lines().iterator();
        for (int number = 1; lines.hasNext(); number++) {
            Text line = new Text(
                    file, number, BLANKS.matcher(lines.next()).replaceAll(" ").strip());
            if (line.value().isEmpty() || line.value().startsWith("#")) continue;
            lastLine = line;
            accept(line);
        }
        if (entries.isEmpty()) throw lastLine.error("the file holds no instance");
    }

    Optional<Entry> find(Keyword keyword) {
        return Optional.ofNullable(entries.get(keyword));
    }

    Entry require(Keyword keyword) {
        return find(keyword).orElseThrow(() -> lastLine.error("the file ends without " + keyword));
    }

    /** Returns the constant with this name, if there is one. */
    static <E extends Enum<E>> Optional<E> named(E[] constants, String name) {
        return Stream.of(constants)
                .filter(constant -> constant.name().equals(name))
                .findFirst();
    }

    private static String contents(Path file) {
        Inputs.requireFile(file);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadInputException(file + ": larger than " + (MAX_BYTES >> 20) + " MiB, which no instance of "
                        + Instance.MAX_CITIES + " cities or fewer needs");
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private void accept(Text line) {
        Matcher key = KEY.matcher(line.value());
        boolean startsWithWord = key.lookingAt();
        Keyword keyword = startsWithWord
                ? named(Keyword.values(), key.group(1).toUpperCase(Locale.ROOT)).orElse(null)
                : null;
        if (keyword == Keyword.COMMENT) return;
        if (line.value().chars().anyMatch(c -> c < ' ')) {
            throw line.error("control characters: this is not plain text; unpack it if need be, and save it as UTF-8");
        }
        if (entries.containsKey(Keyword.EOF)) {
            // A closing remark is harmless, but more data means that EOF is misplaced or that two files were joined.
            boolean isData = keyword == null ? Character.isDigit(line.value().charAt(0)) : keyword != Keyword.EOF;
            if (isData) throw line.error(line.quoted() + " comes after EOF");
        } else if (keyword != null) {
            begin(keyword, line.from(key.end()));
        } else if (openSection != null && !(startsWithWord && key.group(1).contains("_"))) {
            append(openSection, line);
        } else if (startsWithWord) {
            throw line.error(
                    line.quoted() + " starts with no TSPLIB keyword; if it is a remark, put COMMENT: before it");
        } else {
            throw line.error(line.quoted() + " is neither a header nor inside a section such as NODE_COORD_SECTION");
        }
    }

    private void begin(Keyword keyword, Text rest) {
        Entry entry = new Entry(keyword, rest, new ArrayList<>());
        boolean isSection = keyword.name().endsWith("_SECTION");
        Entry earlier = entries.putIfAbsent(keyword, entry);
        if (earlier != null && (isSection || !earlier.text().value().equalsIgnoreCase(rest.value()))) {
            throw rest.error(
                    keyword + " was already given on line " + earlier.text().line());
        }
        openSection = isSection ? entry : null;
        if (isSection && !rest.value().isEmpty()) append(entry, rest);
    }

    private static void append(Entry section, Text line) {
        if (section.lines().size() == MAX_SECTION_LINES) {
            throw line.error(section.keyword() + " is too long for the limit of " + Instance.MAX_CITIES + " cities");
        }
        section.lines().add(line);
    }
}
