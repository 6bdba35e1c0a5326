package io.pagewire.apps.kernels.treadmarks.tsp;

import io.pagewire.apps.kernels.input.Text;
import io.pagewire.apps.kernels.treadmarks.tsp.TsplibFile.Entry;
import io.pagewire.apps.kernels.treadmarks.tsp.TsplibFile.Keyword;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads a symmetric instance from a TSPLIB 95 file. Whatever could change the answer is either honoured or refused. */
final class TsplibReader {
    private static final List<Keyword> CONSTRAINTS = List.of(
            Keyword.FIXED_EDGES_SECTION,
            Keyword.EDGE_DATA_SECTION,
            Keyword.DEMAND_SECTION,
            Keyword.DEPOT_SECTION,
            Keyword.CAPACITY);

    private final TsplibFile file;
    private final String name;
    private final int cities;

    /** Where each city lies, and the line that said so. */
    private record Places(List<double[]> points, List<Text> lines) {}

    private TsplibReader(Path path) {
        file = new TsplibFile(path);
        refuseOtherProblems();
        name = file.find(Keyword.NAME)
                .map(entry -> entry.text().value())
                .filter(value -> !value.isEmpty())
                .orElse(String.valueOf(path.getFileName()));
        cities = (int) file.require(Keyword.DIMENSION).text().whole("DIMENSION", 1, Instance.MAX_CITIES);
    }

    /** Throws {@link io.pagewire.apps.kernel.BadInputException} with the file, line and cause if the file is bad. */
    static Instance read(Path path) {
        return new TsplibReader(path).instance();
    }

    private void refuseOtherProblems() {
        Optional<Text> type = file.find(Keyword.TYPE).map(Entry::text);
        Optional<Text> tour = type.filter(text -> text.name().equals("TOUR"))
                .or(() -> file.find(Keyword.TOUR_SECTION).map(Entry::text));
        if (tour.isPresent()) throw tour.get().error("this file holds a tour; give the instance, usually a .tsp file");
        if (type.isPresent() && !type.get().name().equals("TSP")) {
            throw type.get().error("TYPE " + type.get().quoted() + " is not supported, only the symmetric TSP");
        }
        for (Keyword keyword : CONSTRAINTS) {
            file.find(keyword).ifPresent(entry -> {
                throw entry.text().error(keyword + " is not supported, and ignoring it could change the answer");
            });
        }
    }

    private Instance instance() {
        Text type = file.require(Keyword.EDGE_WEIGHT_TYPE).text();
        Instance instance = type.name().equals("EXPLICIT") ? fromMatrix() : fromCoordinates(type);
        // Nothing is drawn, but damage here is a sign of damage elsewhere.
        file.find(Keyword.DISPLAY_DATA_SECTION).ifPresent(section -> places(section, 2));
        return instance;
    }

    private Instance fromCoordinates(Text type) {
        Distance distance = choose(Keyword.EDGE_WEIGHT_TYPE, Distance.values(), "EXPLICIT or ");
        file.find(Keyword.EDGE_WEIGHT_SECTION).ifPresent(section -> {
            throw section.text().error("weights are listed, but EDGE_WEIGHT_TYPE is " + type.name() + ", not EXPLICIT");
        });
        Places places = places(file.require(Keyword.NODE_COORD_SECTION), distance.axes());
        return new Instance(name, cities, (a, b) -> {
            double weight =
                    distance.between(places.points().get(a), places.points().get(b));
            if (weight <= (double) Instance.MAX_WEIGHT) return (long) weight;
            throw places.lines()
                    .get(b)
                    .error("the distance from city " + (a + 1) + " to city " + (b + 1) + " exceeds the limit of "
                            + Instance.MAX_WEIGHT);
        });
    }

    private <E extends Enum<E>> E choose(Keyword keyword, E[] choices, String others) {
        Text text = file.require(keyword).text();
        return TsplibFile.named(choices, text.name())
                .orElseThrow(() -> text.error(keyword + " " + text.quoted() + " is not supported here; use " + others
                        + "one of " + Arrays.toString(choices)));
    }

    private Places places(Entry section, int axes) {
        double[][] points = new double[cities][];
        Text[] lines = new Text[cities];
        for (Text line : section.lines()) {
            List<Text> words = line.words(axes + 2);
            double[] numbers = words.stream().mapToDouble(Text::number).toArray();
            if (numbers.length != axes + 1) {
                throw line.error("expected a city's number and " + axes + " coordinates, but found " + line.quoted());
            }
            int city = (int) words.get(0).whole("with DIMENSION " + cities + ", city number", 1, cities) - 1;
            if (lines[city] != null) {
                throw line.error("city " + (city + 1) + " was already given on line " + lines[city].line());
            }
            lines[city] = line;
            points[city] = Arrays.copyOfRange(numbers, 1, numbers.length);
        }
        int missing = Arrays.asList(lines).indexOf(null);
        if (missing >= 0) {
            throw section.end()
                    .error(section.keyword() + " ends after " + section.lines().size() + " of " + cities
                            + " cities; city " + (missing + 1) + " is missing");
        }
        return new Places(List.of(points), List.of(lines));
    }

    private Instance fromMatrix() {
        MatrixFormat format = choose(Keyword.EDGE_WEIGHT_FORMAT, MatrixFormat.values(), "");
        List<Text> words = weightWords(format);
        long[][] weights = new long[cities][cities];
        int next = 0;
        for (int row = 0; row < cities; row++) {
            for (int column = 0; column < cities; column++) {
                if (!format.lists(row, column)) continue;
                Text word = words.get(next++);
                if (row == column) {
                    if (format != MatrixFormat.FULL_MATRIX) checkDiagonal(word, words.get(0));
                    continue;
                }
                long weight = word.whole("weight", -Instance.MAX_WEIGHT, Instance.MAX_WEIGHT);
                if (column < row && format.lists(column, row) && weight != weights[column][row]) {
                    throw word.error("the matrix is not symmetric: city " + (row + 1) + " to " + (column + 1) + " is "
                            + weight + ", but the way back is " + weights[column][row]);
                }
                weights[row][column] = weight;
                weights[column][row] = weight;
            }
        }
        return new Instance(name, cities, (a, b) -> weights[a][b]);
    }

    /** No tour uses the diagonal, but an uneven one gives away a triangle that was declared the wrong way round. */
    private static void checkDiagonal(Text word, Text first) {
        if (word.number() != first.number()) {
            throw word.error(word.quoted() + " falls on the diagonal, which began with " + first.quoted()
                    + "; is EDGE_WEIGHT_FORMAT right?");
        }
    }

    private List<Text> weightWords(MatrixFormat format) {
        Entry section = file.require(Keyword.EDGE_WEIGHT_SECTION);
        int count = format.count(cities);
        List<Text> words = section.lines().stream()
                .flatMap(line -> line.words(count + 1).stream())
                .limit(count + 1L)
                .toList();
        // A word that is no number explains a wrong count better than the count does.
        words.forEach(Text::number);
        String expected = "the " + count + " weights of a " + format + " with DIMENSION " + cities;
        if (words.size() < count) {
            throw section.end().error("the section ends after " + words.size() + " of " + expected);
        }
        if (words.size() > count) throw words.get(count).error(words.get(count).quoted() + " is more than " + expected);
        return words;
    }
}
