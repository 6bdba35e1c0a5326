package io.pagewire.apps.launch;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Cuts a stream of bytes into whole lines, and puts a mark before each. It never decodes them. */
public final class LineMarker {
    /** A longer line is broken, so that output without line ends cannot fill the launcher's memory. */
    static final int MAX_LINE_BYTES = 16 << 20;

    private final byte[] mark;
    private final Consumer<byte[]> output;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final ByteArrayOutputStream wholeLines = new ByteArrayOutputStream();

    /** The output is given one or more whole lines at a time. */
    LineMarker(byte[] mark, Consumer<byte[]> output) {
        this.mark = mark;
        this.output = output;
    }

    public static LineMarker forRank(int rank, Consumer<byte[]> output) {
        return new LineMarker(("[" + rank + "] ").getBytes(StandardCharsets.US_ASCII), output);
    }

    public synchronized void write(byte[] bytes, int count) {
        int start = 0;
        for (int i = 0; i < count; i++) {
            if (bytes[i] != '\n') continue;
            line.write(bytes, start, i - start);
            endLine();
            start = i + 1;
        }
        line.write(bytes, start, count - start);
        if (line.size() > MAX_LINE_BYTES) endLine();
        flush();
    }

    /** Ends an unfinished last line. */
    public synchronized void finish() {
        if (line.size() > 0) endLine();
        flush();
    }

    private void endLine() {
        wholeLines.writeBytes(mark);
        wholeLines.writeBytes(line.toByteArray());
        wholeLines.write('\n');
        line.reset();
    }

    private void flush() {
        if (wholeLines.size() > 0) output.accept(wholeLines.toByteArray());
        wholeLines.reset();
    }
}
