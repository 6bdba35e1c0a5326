package io.pagewire.apps.launch;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** The launcher's standard output and error. One lock covers both, since they are often the same pipe. */
public final class Terminal {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final OutputStream err = new FileOutputStream(FileDescriptor.err);
    private volatile Optional<IOException> trouble = Optional.empty();

    public void out(byte[] bytes) {
        write(out, bytes);
    }

    public void err(byte[] bytes) {
        write(err, bytes);
    }

    /** Returns why output was lost, if any was: the reader of a pipe has gone, or a disk is full. */
    public Optional<String> trouble() {
        return trouble.map(e -> "cannot write the output: " + e.getMessage());
    }

    private synchronized void write(OutputStream stream, byte[] bytes) {
        try {
            stream.write(bytes);
        } catch (IOException e) {
            trouble = Optional.of(e);
        }
    }
}
