package io.pagewire.bench.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The machine's own programs. */
public final class Tools {
    private static final long TIMEOUT_SECONDS = 120;

    /** The network's tools are here, which is not on every user's path. */
    private static final String ADMINISTRATORS_PATH = "/usr/sbin:/sbin";

    private Tools() {}

    public static Optional<Path> find(String name) {
        return Stream.of((System.getenv("PATH") + ":" + ADMINISTRATORS_PATH).split(":"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    static String require(String name) throws IOException {
        return find(name)
                .orElseThrow(() -> new IOException(name + " is needed, but was not found"))
                .toString();
    }

    /** Returns a command that is killed when the thread that started it ends, however that happens. */
    static List<String> mortal(List<String> command) throws IOException {
        return join(List.of(require("setpriv"), "--pdeathsig", "KILL"), command);
    }

    /** Runs a command that prints little, and returns what it printed. */
    static String run(List<String> command) throws IOException {
        Process process =
                new ProcessBuilder(mortal(command)).redirectErrorStream(true).start();
        process.onExit()
                .completeOnTimeout(process, TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .join();
        process.toHandle().destroyForcibly();
        String output = process.inputReader().lines().collect(Collectors.joining("\n"));
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed: " + output);
        }
        return output;
    }

    static List<String> words(String line) {
        return List.of(line.split(" "));
    }

    static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
