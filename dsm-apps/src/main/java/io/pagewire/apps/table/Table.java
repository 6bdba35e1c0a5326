package io.pagewire.apps.table;

import com.google.gson.GsonBuilder;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows under named columns. A cell is a number, a boolean, a string, or null for no value. */
public final class Table {
    /** A spreadsheet would run text that begins like this. */
    private static final Pattern FORMULA = Pattern.compile("^\\s*[=+\\-@]");

    private final List<String> columns;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    public Table(String... columns) {
        this.columns = List.of(columns);
    }

    /** Returns a cell that shows this many decimals, or no value if the number is not finite. */
    public static @Nullable BigDecimal rounded(double value, int decimals) {
        return Double.isFinite(value) ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN) : null;
    }

    /** Adds a row, with a cell for each column. */
    public Table add(@Nullable Object... cells) {
        if (cells.length != columns.size()) {
            throw new IllegalArgumentException(cells.length + " cells do not fit the columns " + columns);
        }
        rows.add(Arrays.asList(cells.clone()));
        return this;
    }

    /** Returns aligned lines, with numbers to the right. */
    public String toText() {
        String format =
                IntStream.range(0, columns.size()).mapToObj(this::format).collect(Collectors.joining("  "));
        return Stream.concat(Stream.of(columns), rows.stream())
                .map(row -> format.formatted(row.stream().map(Table::text).toArray())
                        .stripTrailing())
                .collect(Collectors.joining(System.lineSeparator(), "", System.lineSeparator()));
    }

    /** Returns a header and a record for each row. Text that looks like a formula gets a leading apostrophe. */
    public String toCsv() {
        StringWriter out = new StringWriter();
        try (CsvWriter csv =
                CsvWriter.builder().lineDelimiter(LineDelimiter.PLATFORM).build(out)) {
            csv.writeRecord(columns);
            for (List<@Nullable Object> row : rows) {
                csv.writeRecord(row.stream().map(Table::inert).toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    /** Returns an array with an object for each row. */
    public String toJson() {
        List<Map<String, @Nullable Object>> objects = new ArrayList<>();
        for (List<@Nullable Object> row : rows) {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            for (int column = 0; column < columns.size(); column++) object.put(columns.get(column), row.get(column));
            objects.add(object);
        }
        return new GsonBuilder()
                        .serializeNulls()
                        .disableHtmlEscaping()
                        .setPrettyPrinting()
                        .create()
                        .toJson(objects)
                + System.lineSeparator();
    }

    private String format(int column) {
        int width = columns.get(column).length();
        boolean isNumeric = false;
        for (List<@Nullable Object> row : rows) {
            width = Math.max(width, text(row.get(column)).length());
            isNumeric |= row.get(column) instanceof Number;
        }
        return (isNumeric ? "%" : "%-") + width + "s";
    }

    private static String text(@Nullable Object cell) {
        if (cell instanceof BigDecimal number) return number.toPlainString();
        return cell == null ? "" : cell.toString();
    }

    private static String inert(@Nullable Object cell) {
        return cell instanceof String text && FORMULA.matcher(text).find() ? "'" + text : text(cell);
    }
}
