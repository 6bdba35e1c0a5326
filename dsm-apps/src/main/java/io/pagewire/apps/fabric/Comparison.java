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

        BadInputException error(String cause) {
            return new BadInputException(file + ":" + record.getStartingLineNumber() + ": " + cause);
        }
    }

    private final Table table = new Table("config", "figure", "load", "reference", "model", "error_%", "limit_%", "ok");
    private int misses;

    /** Measures every figure. */
    public Comparison(Path folder, long seed) {
        List<Row> networks = read(folder.resolve("configurations.csv").toString());
        List<Row> results = read(folder.resolve("results.csv").toString());
        for (Row network : networks) compare(network, results, seed);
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

    private void compare(Row network, List<Row> results, long seed) {
        String name = network.text("config");
        Sweep sweep = sweepOf(network, seed);
        double saturation = network.number("saturation_load");
        for (Row result : results) {
            if (!result.text("config").equals(name)) continue;
            double load = result.number("offered_load");
            double tolerance = load <= LOW_LOAD_SHARE * saturation ? LOW_LOAD_TOLERANCE : TOLERANCE;
            add(
                    name,
                    "latency",
                    load,
                    result.number("mean_latency"),
                    sweep.at(load).meanLatencyNs(),
                    tolerance);
        }
        add(name, "saturation", Double.NaN, saturation, sweep.saturationLoad(), TOLERANCE);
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
        Profile profile = new Profile(Curve.withPacketFlits(
                Settings.load(Profile.TEXTBOOK).with(overrides), (int) network.number("packet_flits")));
        return new Sweep(profile, profile.machineNodes(), Pattern.named(network.text("traffic")), seed);
    }

    private void add(String name, String figure, double load, double reference, double model, double tolerance) {
        double error = model / reference - 1;
        boolean isWithin = Math.abs(error) <= tolerance;
        if (!isWithin) misses++;
        table.add(
                name,
                figure,
                Table.rounded(load, 3),
                Table.rounded(reference, 3),
                Table.rounded(model, 3),
                Table.rounded(100 * error, 1),
                Math.round(100 * tolerance),
                isWithin ? "yes" : "NO");
    }
}
