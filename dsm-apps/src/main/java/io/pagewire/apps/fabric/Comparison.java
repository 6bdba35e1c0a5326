package io.pagewire.apps.fabric;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.table.Table;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.profile.TextFile;
import io.pagewire.net.fabric.traffic.Pattern;
import io.pagewire.net.fabric.traffic.Sweep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds the textbook router against another simulator's curves. A folder has a row for each network in {@code
 * configurations.csv}, and one for each of its loads in {@code results.csv}.
 */
public final class Comparison {
    private static final List<String> KEY_COLUMNS =
            List.of("topology", "k", "n", "routing", "vcs", "flits_per_vc", "vc_reuse");
    private static final double LOW_LOAD_TOLERANCE = 0.03;
    private static final double TOLERANCE = 0.08;
    /** Half of saturation, with room for a load that was rounded up from it. */
    private static final double LOW_LOAD_SHARE = 0.52;

    private record Row(String file, NamedCsvRecord record) {
        String text(String column) {
            return record.findField(column)
                    .orElseThrow(() -> error("has no " + column))
                    .strip();
        }

        double number(String column) {
            try {
                return Double.parseDouble(text(column));
            } catch (NumberFormatException e) {
                throw error(column + " is " + TextFile.quote(text(column)) + ", which is not a number");
            }
        }

        double positive(String column) {
            double number = number(column);
            if (!Double.isFinite(number) || number <= 0) throw error(column + " must be above 0, not " + number);
            return number;
        }

        BadInputException about(String cause) {
            return error("config " + TextFile.quote(text("config")) + " " + cause);
        }

        BadInputException error(String cause) {
            return new BadInputException(file + ":" + record.getStartingLineNumber() + ": " + cause);
        }
    }

    /** A reference's latency at a load, or with a load of NaN, its saturation. */
    record Figure(String config, Sweep sweep, double load, double reference, double tolerance) {
        boolean isSaturation() {
            return Double.isNaN(load);
        }
    }

    private final Table table = new Table("config", "figure", "load", "reference", "model", "error_%", "limit_%", "ok");
    private int misses;

    /** Measures every figure. */
    public Comparison(Path folder, long seed) {
        figures(folder, seed).forEach(this::measure);
    }

    /** Reads and checks all of a folder, so that a mistake shows before the long runs. */
    static List<Figure> figures(Path folder, long seed) {
        List<Row> networks = read(folder.resolve("configurations.csv").toString());
        Map<String, List<Row>> curves = new LinkedHashMap<>();
        for (Row network : networks) {
            if (curves.put(network.text("config"), new ArrayList<>()) != null) throw network.about("is there twice");
        }
        for (Row result : read(folder.resolve("results.csv").toString())) {
            List<Row> curve = curves.get(result.text("config"));
            if (curve == null) throw result.about("is not in configurations.csv");
            curve.add(result);
        }
        List<Figure> figures = new ArrayList<>();
        for (Row network : networks) {
            List<Row> curve = curves.getOrDefault(network.text("config"), List.of());
            if (curve.isEmpty()) throw network.about("has no rows in results.csv");
            figures.addAll(figuresOf(network, curve, seed));
        }
        return figures;
    }

    private static List<Row> read(String file) {
        try {
            List<Row> rows = CsvReader.builder()
                    .ofNamedCsvRecord(TextFile.read(file).text())
                    .stream()
                    .map(record -> new Row(file, record))
                    .toList();
            if (rows.isEmpty()) throw new BadInputException(file + ": has no rows");
            return rows;
        } catch (CsvParseException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    private static List<Figure> figuresOf(Row network, List<Row> curve, long seed) {
        String name = network.text("config");
        Sweep sweep = sweepOf(network, seed);
        double saturation = network.positive("saturation_load");
        List<Figure> figures = new ArrayList<>();
        for (Row result : curve) {
            double load = result.number("offered_load");
            Sweep.requireLoad(load);
            double tolerance = load <= LOW_LOAD_SHARE * saturation ? LOW_LOAD_TOLERANCE : TOLERANCE;
            figures.add(new Figure(name, sweep, load, result.positive("mean_latency"), tolerance));
        }
        figures.add(new Figure(name, sweep, Double.NaN, saturation, TOLERANCE));
        return figures;
    }

    /** The model's figures beside the reference's. */
    public Table table() {
        return table;
    }

    /** The figures that were outside their tolerance. */
    public int misses() {
        return misses;
    }

    private static Sweep sweepOf(Row network, long seed) {
        Map<String, String> overrides = new LinkedHashMap<>();
        for (String column : KEY_COLUMNS) overrides.put(column, network.text(column));
        double flits = network.number("packet_flits");
        if (flits != Math.rint(flits)) throw network.error("packet_flits must be a whole number, not " + flits);
        Settings settings = Settings.load(Profile.TEXTBOOK).with(overrides);
        Profile profile = new Profile(Curve.withPacketFlits(settings, (int) flits));
        return new Sweep(profile, profile.machineNodes(), Pattern.named(network.text("traffic")), seed);
    }

    private void measure(Figure figure) {
        Sweep sweep = figure.sweep();
        double model = figure.isSaturation()
                ? sweep.saturationLoad()
                : sweep.at(figure.load()).meanLatencyNs();
        double error = model / figure.reference() - 1;
        boolean isWithin = Math.abs(error) <= figure.tolerance();
        if (!isWithin) misses++;
        table.add(
                figure.config(),
                figure.isSaturation() ? "saturation" : "latency",
                Table.rounded(figure.load(), 3),
                Table.rounded(figure.reference(), 3),
                Table.rounded(model, 3),
                Table.rounded(100 * error, 1),
                Math.round(100 * figure.tolerance()),
                isWithin ? "yes" : "NO");
    }
}
