package io.pagewire.apps.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Starts commands as a user would, each with files for its output, and ends any that a test leaves running. */
final class Shell implements AutoCloseable {
    static final Path JAR = Path.of("target", "dsm.jar").toAbsolutePath();
    static final Path ROOT = Path.of("").toAbsolutePath().getParent();
    static final String JAVA_HOME = System.getProperty("java.home");

    /** Well below the join timeout and {@link Scenarios}' endless waits, neither of which may be what ends a test. */
    private static final long PATIENCE_SECONDS = 50;

    /** Further options for the command's own JVM. */
    final List<String> jvmOptions = new ArrayList<>();

    /** Further environment variables. */
    final Map<String, String> variables = new HashMap<>();

    private final Path folder;
    private final List<Process> started = new ArrayList<>();

    /** What a command did. Its output is decoded byte for byte. */
    record Result(int status, String out, String err) {
        /** Asserts success with nothing but progress on standard error, and returns the standard output. */
        String succeeded() {
            assertThat(err.lines()).allMatch(line -> line.matches("(\\[0] )?\\w+ after \\d+ s: .*"));
            assertThat(status).isZero();
            return out;
        }

        /** Asserts the status, and returns the standard error. */
        String failedWith(int expected) {
            assertThat(status).as("status, with standard error: %s", err).isEqualTo(expected);
            return err;
        }
    }

    /** A command that has been started. */
    record Running(Process process, Path outFile, Path errFile) {
        String out() {
            return read(outFile);
        }

        Result finish() throws InterruptedException {
            assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
                    .as("the command ended, with standard error: %s", read(errFile))
                    .isTrue();
            return new Result(process.exitValue(), out(), read(errFile));
        }
    }

    Shell(Path folder) throws IOException {
        this.folder = folder;
        Files.createDirectory(temporaryFolder());
    }

    /** Returns the folder that the command has for temporary files. */
    Path temporaryFolder() {
        return folder.resolve("tmp");
    }

    Result dsm(String... arguments) throws IOException, InterruptedException {
        return start(dsmCommand(arguments)).finish();
    }

    List<String> dsmCommand(String... arguments) {
        List<String> command = new ArrayList<>(
                List.of(JAVA_HOME + "/bin/java", "-XX:-UsePerfData", "-Djava.io.tmpdir=" + temporaryFolder()));
        command.addAll(jvmOptions);
        command.addAll(List.of("-jar", JAR.toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    /** Returns the command that runs one of the {@link Scenarios} on several nodes. */
    List<String> scenario(int nodes, String... arguments) {
        String classes = JAR.resolveSibling("test-classes").toString();
        List<String> command = dsmCommand("run", "-n", "" + nodes, "--class-path", classes, Scenarios.class.getName());
        command.addAll(List.of(arguments));
        return command;
    }

    Running start(List<String> command) throws IOException {
        Path out = folder.resolve(started.size() + ".out");
        Path err = folder.resolve(started.size() + ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("DSM_.*|.*JAVA.*_OPT.*"));
        builder.environment().putAll(variables);
        Process process = builder.start();
        started.add(process);
        return new Running(process, out, err);
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        for (int i = 0; i < PATIENCE_SECONDS * 50 && !condition.getAsBoolean(); i++) Thread.sleep(20);
        assertThat(condition.getAsBoolean()).as(what).isTrue();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        for (Process process : started) {
            if (!process.isAlive()) continue;
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }
}
