package io.pagewire.apps.simulate;

import io.pagewire.apps.launch.Terminal;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Where the lines of simulated nodes go.
 *
 * @param trouble says why output was lost, if any was
 */
public record Console(Consumer<byte[]> out, Consumer<byte[]> err, Supplier<Optional<String>> trouble) {
    /** Returns this process's standard output and error. */
    public static Console standard() {
        Terminal terminal = new Terminal();
        return new Console(terminal::out, terminal::err, terminal::trouble);
    }

    /** Returns a console that leaves standard output to a report. */
    Console errorsOnly() {
        return new Console(err, err, trouble);
    }
}
