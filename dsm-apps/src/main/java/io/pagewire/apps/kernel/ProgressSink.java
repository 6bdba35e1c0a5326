package io.pagewire.apps.kernel;

import java.util.function.Supplier;

/** Where a kernel says how far it has come. One line is shown every few seconds, from rank 0. */
public interface ProgressSink {
    /** Never asks for a line. */
    ProgressSink NONE = status -> {};

    /** Offers a line, from any thread. Unless it is shown, the call costs no more than reading the clock. */
    void progress(Supplier<String> status);

    /** Offers a line such as "step 3 of 10". */
    default void progress(String unit, long done, long total) {
        progress(() -> unit + " " + done + " of " + total);
    }
}
