package io.pagewire.apps.simulate;

import io.pagewire.apps.launch.LineMarker;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/** Stands in for this JVM's standard output and error, and marks each line with the rank that wrote it. */
final class RankStreams implements AutoCloseable {
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final IntSupplier writer;
    private final Marked markedOut;
    private final Marked markedErr;
    private volatile boolean isWriting;
    private volatile boolean isMuted;

    /** Takes where to find the rank that is running, and what becomes of the nodes' output and error. */
    RankStreams(IntSupplier writer, Consumer<byte[]> output, Consumer<byte[]> errors) {
        this.writer = writer;
        markedOut = new Marked(output);
        markedErr = new Marked(errors);
        System.setOut(new Shared(markedOut));
        System.setErr(new Shared(markedErr));
    }

    boolean isWriting() {
        return isWriting;
    }

    /** Drops what is written from now on. Threads that are being unwound would not have got to write it. */
    void mute() {
        isMuted = true;
    }

    @Override
    public void close() {
        mute();
        System.setOut(out);
        System.setErr(err);
        markedOut.markers.values().forEach(LineMarker::finish);
        markedErr.markers.values().forEach(LineMarker::finish);
    }

    /** A stream that no rank can close, or keep locked while an argument's {@code toString} waits for a page. */
    @SuppressWarnings("AnnotateFormatMethod") // They override the JDK's own.
    private static final class Shared extends PrintStream {
        Shared(OutputStream out) {
            super(out);
        }

        @Override
        public PrintStream format(String format, Object... arguments) {
            return append(String.format(format, arguments));
        }

        @Override
        public PrintStream format(Locale locale, String format, Object... arguments) {
            return append(String.format(locale, format, arguments));
        }

        @Override
        public void close() {
            flush();
        }
    }

    private final class Marked extends OutputStream {
        final Map<Integer, LineMarker> markers = new ConcurrentSkipListMap<>();
        private final Consumer<byte[]> lines;

        Marked(Consumer<byte[]> lines) {
            this.lines = lines;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) {
            if (isMuted) return;
            isWriting = true;
            markers.computeIfAbsent(writer.getAsInt(), rank -> LineMarker.forRank(rank, lines))
                    .write(Arrays.copyOfRange(bytes, offset, offset + count), count);
            isWriting = false;
        }
    }
}
