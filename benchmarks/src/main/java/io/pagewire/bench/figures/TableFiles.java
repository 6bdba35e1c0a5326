package io.pagewire.bench.figures;

import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.table.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that also write a command's table to files. */
public final class TableFiles {
    @Option(names = "--csv", paramLabel = "FILE", description = "Also write the table as CSV.")
    private @Nullable Path csv;

    @Option(names = "--json", paramLabel = "FILE", description = "Also write the table as JSON.")
    private @Nullable Path json;

    /** Comes before the work, so that a mistake does not cost the results. */
    public void check() {
        Stream.of(csv, json).filter(Objects::nonNull).forEach(Svg::requireWritable);
    }

    public void print(String heading, Table table) throws IOException {
        System.out.printf("%s%n%n%s", heading, table.toText());
        if (csv != null) Files.writeString(csv, table.toCsv());
        if (json != null) Files.writeString(json, table.toJson());
    }

    /** Returns a cell with three significant digits or a whole number, or no value if the number is not finite. */
    public static @Nullable BigDecimal cell(double value) {
        return Table.rounded(value, value > 0 ? Math.max(0, 2 - (int) Math.floor(Math.log10(value))) : 0);
    }
}
