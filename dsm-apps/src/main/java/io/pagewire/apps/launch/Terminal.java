package io.pagewire.apps.launch;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** The launcher's standard output and error. One lock covers both, since they are often the same pipe. */
final class Terminal {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final OutputStream err = new FileOutputStream(FileDescriptor.err);
    private volatile Optional<IOException> trouble = Optional.empty();

    void out(byte[] bytes) {
        write(out, bytes);
    }

    void err(byte[] bytes) {
        write(err, bytes);
    }

    /** Returns why output was lost, if any was: the reader of a pipe has gone, or a disk is full. */
    Optional<IOException> trouble() {
        return trouble;
    }

    private synchronized void write(OutputStream stream, byte[] bytes) {
        try {
            stream.write(bytes);
        } catch (IOException e) {
            trouble = Optional.of(e);
        }
    }
}
