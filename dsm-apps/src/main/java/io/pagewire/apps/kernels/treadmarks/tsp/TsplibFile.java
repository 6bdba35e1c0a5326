package io.pagewire.apps.kernels.treadmarks.tsp;

import io.pagewire.apps.kernels.input.Lines;
import io.pagewire.apps.kernels.input.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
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
    private static final int MAX_MEBIBYTES = 16;

    /** Every line holds a number, so a section with more is too long whatever the headers say. */
    private static final int MAX_SECTION_LINES = Instance.MAX_CITIES * Instance.MAX_CITIES;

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
        Lines.read(file, MAX_MEBIBYTES, this::accept);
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

    private void accept(Text line) {
        if (line.value().startsWith("#")) return;
        lastLine = line;
        Matcher key = KEY.matcher(line.value());
        boolean startsWithWord = key.lookingAt();
        Keyword keyword = startsWithWord
                ? named(Keyword.values(), key.group(1).toUpperCase(Locale.ROOT)).orElse(null)
                : null;
        if (keyword == Keyword.COMMENT) return;
        line.requirePlain();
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
