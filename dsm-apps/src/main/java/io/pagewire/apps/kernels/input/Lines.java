package io.pagewire.apps.kernels.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** Splits a text file into numbered lines, one at a time, whatever its line endings and kinds of blank. */
public final class Lines {
    private static final int BUFFER_LENGTH = 1 << 16;

    /** A file with no line ends must not fill the heap, which it would under {@code BufferedReader}. */
    private static final int MAX_LINE_LENGTH = 16 << 20;

    private static final char DOS_END_OF_FILE = 0x1A;

    private final Path file;
    private final Consumer<Text> consumer;
    private final StringBuilder line = new StringBuilder();
    private int number = 1;
    private boolean afterReturn;

    private Lines(Path file, Consumer<Text> consumer) {
        this.file = file;
        this.consumer = consumer;
    }

    /**
     * Gives the consumer each line that is not blank, trimmed, and with a space for every kind of blank. A file whose
     * name ends in {@code .gz} is unpacked.
     *
     * @param maxMebibytes how much text is too much for any input of this kind
     */
    public static void read(Path file, int maxMebibytes, Consumer<Text> consumer) {
        Inputs.requireFile(file);
        Lines lines = new Lines(file, consumer);
        boolean packed = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        try (InputStream bytes = Files.newInputStream(file);
                Reader in = new InputStreamReader(packed ? new GZIPInputStream(bytes, BUFFER_LENGTH) : bytes, UTF_8)) {
            lines.split(in, maxMebibytes);
        } catch (EOFException e) {
            throw lines.current().error("the compressed file is cut short");
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private void split(Reader in, int maxMebibytes) throws IOException {
        char[] buffer = new char[BUFFER_LENGTH];
        long total = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            total += count;
            if (total > (long) maxMebibytes << 20) {
                throw new BadInputException(
                        file + ": larger than " + maxMebibytes + " MiB, which no input within the limits needs");
            }
            scan(buffer, count);
            if (line.length() > MAX_LINE_LENGTH) {
                throw current().error("the line is longer than " + (MAX_LINE_LENGTH >> 20) + " MiB");
            }
        }
        endLine();
    }

    private void scan(char[] buffer, int count) {
        int start = 0;
        for (int i = 0; i < count; i++) {
            char c = buffer[i];
            if (c == '\n' || c == '\r') {
                line.append(buffer, start, i - start);
                start = i + 1;
                if (c == '\r' || !afterReturn) endLine();
            } else if ((c < ' ' || c > '~') && isBlank(c)) {
                buffer[i] = ' ';
            }
            afterReturn = c == '\r';
        }
        line.append(buffer, start, count - start);
    }

    /** Tabs, no-break spaces, the byte-order mark and its invisible kin, and DOS's end-of-file mark. */
    private static boolean isBlank(char c) {
        return (c >= '\t' && c <= '\f')
                || c == DOS_END_OF_FILE
                || Character.isSpaceChar(c)
                || Character.getType(c) == Character.FORMAT;
    }

    private void endLine() {
        Text text = current();
        if (!text.value().isEmpty()) consumer.accept(text);
        if (number == Integer.MAX_VALUE) throw text.error("too many lines");
        line.setLength(0);
        number++;
    }

    private Text current() {
        return new Text(file, number, line.toString().strip());
    }
}
