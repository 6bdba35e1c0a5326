package io.pagewire.apps.node;

import io.pagewire.DsmConfig;
import io.pagewire.apps.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The private temporary folder of one launched job. It holds every file that the job makes, and carries the few
 * messages between the launcher and its nodes, which leaves the nodes' standard streams to the program.
 */
public final class JobFolder {
    private static final String PROPERTY = "pagewire.job.folder";
    private static final String FAILURE = "failure-";
    private static final String RESULT = "result";
    private static final String FINISHED = "finished";
    private static final int DELETE_ATTEMPTS = 5;

    private final Path path;

    private JobFolder(Path path) {
        this.path = path;
    }

    public static JobFolder create() throws IOException {
        return new JobFolder(Files.createTempDirectory("dsm-").toAbsolutePath());
    }

    /** Returns the folder in a JVM that was started with its {@link #jvmOptions}. */
    public static JobFolder ofThisNode() {
        return new JobFolder(Path.of(System.getProperty(PROPERTY)));
    }

    /** Returns the options of a node's JVM. The runtime's own are too many for a command line, so they go in a file. */
    public List<String> jvmOptions() throws IOException {
        return List.of(
                "@" + Files.write(path.resolve("jvm.options"), DsmConfig.jvmOptions()),
                "-D" + PROPERTY + "=" + path,
                // Netty unpacks its native library to a file for a moment, and a node stopped just then leaves it.
                "-Dio.netty.native.workdir=" + path);
    }

    /** Returns the place for the classes of a source file. */
    public Path classes() {
        return path.resolve("classes");
    }

    /** Records a node's failure, in place of any earlier one. */
    public void putFailure(int rank, Failure failure) {
        put(FAILURE + rank, failure.kind() + " " + failure.time() + " " + failure.status() + " " + failure.text());
    }

    /** Returns the failures recorded so far, by rank. */
    public Map<Integer, Failure> failures() {
        Map<Integer, Failure> failures = new HashMap<>();
        for (String name : names(path.toFile())) {
            if (!name.startsWith(FAILURE)) continue;
            get(name).ifPresent(text -> failures.put(Integer.valueOf(name.substring(FAILURE.length())), parse(text)));
        }
        return failures;
    }

    private static Failure parse(String text) {
        String[] fields = text.split(" ", 4);
        return new Failure(
                Failure.Kind.valueOf(fields[0]), Instant.parse(fields[1]), Integer.parseInt(fields[2]), fields[3]);
    }

    /** Leaves text for the launcher to print on standard output when the job ends. */
    public void putResult(String text) {
        put(RESULT, text);
    }

    public Optional<String> result() {
        return get(RESULT);
    }

    /** Tells the nodes that the process of this rank has ended with status zero. */
    public void putFinishedRank(int rank) {
        put(FINISHED, Integer.toString(rank));
    }

    Optional<Integer> finishedRank() {
        return get(FINISHED).map(Integer::valueOf);
    }

    /** Deletes the folder, though other processes may be writing to it or deleting it too. */
    public void delete() {
        for (int attempt = 0; attempt < DELETE_ATTEMPTS && Files.exists(path); attempt++) delete(path.toFile());
    }

    private static void delete(File file) {
        if (!file.delete()) {
            for (String name : names(file)) delete(new File(file, name));
            file.delete();
        }
    }

    private static List<String> names(File folder) {
        return Arrays.asList(Objects.requireNonNullElse(folder.list(), new String[0]));
    }

    /** Renames the file into place, so that no reader sees a part of it. */
    private void put(String name, String text) {
        try {
            Path draft = Files.write(path.resolve("draft-" + name), text.getBytes(StandardCharsets.UTF_8));
            Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<String> get(String name) {
        Path file = path.resolve(name);
        try {
            return file.toFile().exists() ? Optional.of(Files.readString(file)) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
