package io.pagewire.apps.kernels.splash.cholesky;

import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernels.input.Lines;
import io.pagewire.apps.kernels.input.Text;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax of a Matrix Market file: a banner, a size line and entries. {@link Entries} makes a matrix of them. */
final class MatrixMarketReader {
    static final int MAX_ORDER = 50_000_000;
    static final int MAX_ENTRIES = 500_000_000;

    /** Room for the most entries at 64 characters each. */
    private static final int MAX_MEBIBYTES = 32 << 10;

    // Twice what reading and analysing hold at their peak, since the heap is half of the memory.
    private static final double BYTES_PER_ENTRY = 160;
    private static final double BYTES_PER_ROW = 400;

    private @Nullable Banner banner;
    private @Nullable Entries entries;
    private Text lastLine;
    private int sizeLine;
    private int order;
    private long declared;
    private long found;

    // Where the next value of an array goes.
    private int nextRow;
    private int nextColumn;

    private MatrixMarketReader(Path file) {
        lastLine = new Text(file, 1, "");
    }

    /** Throws {@link io.pagewire.apps.kernel.BadInputException} with the file, line and cause if the file is bad. */
    static Problem read(Path file) {
        MatrixMarketReader reader = new MatrixMarketReader(file);
        Lines.read(file, MAX_MEBIBYTES, reader::accept);
        return reader.finish();
    }

    /** Refuses a matrix that could not even be analysed in this machine's memory. */
    static void requireMemory(String what, long order, long entries) {
        Inputs.requireMemory(what, BYTES_PER_ROW * (double) order + BYTES_PER_ENTRY * (double) entries);
    }

    private void accept(Text line) {
        if (banner == null && Banner.isOn(line)) {
            lastLine = line;
            banner = Banner.parse(line);
            return;
        }
        Text data = line.before('%').before('#');
        if (data.value().isEmpty()) return;
        lastLine = data;
        data.requirePlain();
        if (banner == null) {
            throw data.error(data.quoted()
                    + " comes before any banner; a Matrix Market file starts with a line such as " + Banner.EXAMPLE);
        } else if (entries == null) {
            entries = readSize(banner, data);
        } else if (banner.isArray()) {
            readValues(banner, data, entries);
        } else {
            readEntry(banner, data, entries);
        }
    }

    private Entries readSize(Banner kind, Text line) {
        List<Text> words = kind.isArray()
                ? words(line, 2, "the numbers of rows and columns")
                : words(line, 3, "the numbers of rows, columns and entries");
        sizeLine = line.line();
        order = (int) words.get(0).whole("the number of rows", 1, MAX_ORDER);
        long columns = words.get(1).whole("the number of columns", 1, MAX_ORDER);
        if (columns != order) throw line.error("the matrix is " + order + " by " + columns + ", and so not square");
        if (kind.isArray()) {
            declared = kind.isGeneral() ? columns * order : columns * (order + 1) / 2;
            if (declared > MAX_ENTRIES) {
                throw line.error("the array has " + declared + " entries, but the limit is " + MAX_ENTRIES);
            }
        } else {
            declared = words.get(2).whole("the number of entries", 0, MAX_ENTRIES);
            if (declared < order) {
                throw line.error(Entries.NOT_DEFINITE + declared + " entries cannot fill a diagonal of " + order);
            }
        }
        requireMemory(line.place() + ": a matrix of this size", order, declared);
        return new Entries(line, order, kind.isGeneral());
    }

    private void readEntry(Banner kind, Text line, Entries into) {
        count(line);
        List<Text> words = words(line, 3, "a row, a column and a value");
        into.add(index("row", words.get(0)), index("column", words.get(1)), kind.value(words.get(2)), line.line());
    }

    private int index(String what, Text word) {
        if (word.value().equals("0")) throw word.error(what + " 0 does not exist: Matrix Market counts from 1");
        return (int) word.whole(what, 1, order) - 1;
    }

    /** A whole matrix may come row by row, since it must equal its transpose. A triangle would be scrambled. */
    private void readValues(Banner kind, Text line, Entries into) {
        List<Text> words = kind.isGeneral()
                ? line.words(Integer.MAX_VALUE)
                : words(line, 1, "one value a line, since a triangle could otherwise run by rows or by columns");
        for (Text word : words) {
            count(word);
            double value = kind.value(word);
            if (value != 0 || nextRow == nextColumn) into.add(nextRow, nextColumn, value, line.line());
            if (++nextRow == order) {
                nextColumn++;
                nextRow = kind.isGeneral() ? 0 : nextColumn;
            }
        }
    }

    private void count(Text entry) {
        if (++found > declared) throw entry.error(entry.quoted() + " is more than " + declaration());
    }

    private static List<Text> words(Text line, int count, String expected) {
        List<Text> words = line.words(count + 1);
        if (words.size() != count) {
            // A word that is no number explains a wrong count better than the count does.
            words.forEach(Text::number);
            throw line.error("expected " + expected + ", but found " + line.quoted());
        }
        return words;
    }

    private Problem finish() {
        if (banner == null) throw lastLine.error("the file holds no matrix");
        if (entries == null) throw lastLine.error("the file is cut short: it ends before the matrix's size");
        if (found < declared) {
            throw lastLine.error("the file is cut short: it ends after " + found + " of " + declaration());
        }
        return entries.assemble();
    }

    private String declaration() {
        return "the " + declared + " entries that line " + sizeLine + " declares";
    }
}
