package io.pagewire.docker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The {@code docker} command. As an extension it builds the image, or skips the test if no engine answers. */
final class Docker implements BeforeEachCallback {
    static final String IMAGE = "pagewire";

    /** A bound for a loaded machine. No test waits for it to pass. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final boolean ENGINE_ANSWERS = engineAnswers();
    private static boolean imageIsBuilt;

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        if (Boolean.getBoolean("docker.required")) {
            assertThat(ENGINE_ANSWERS).as("a Docker engine answers").isTrue();
        }
        assumeTrue(ENGINE_ANSWERS, "no Docker engine answers");
        if (!imageIsBuilt) compose(Map.of(), "build").exitedWith(0);
        imageIsBuilt = true;
    }

    private static boolean engineAnswers() {
        try {
            return run(Map.of(), "version").status() == 0;
        } catch (IOException notInstalled) {
            return false;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static Ending compose(Map<String, String> variables, String... arguments) throws IOException, InterruptedException {
        Stream<String> project = Stream.of("compose", "-p", "pagewire-test", "-f", "docker/compose.yaml");
        return run(variables, Stream.concat(project, Stream.of(arguments)).toArray(String[]::new));
    }

    /** Runs the command in the repository's root, without the developer's own settings. */
    static Ending run(Map<String, String> variables, String... arguments) throws IOException, InterruptedException {
        Path log = Files.createTempFile(Path.of("target"), "docker", ".log");
        ProcessBuilder builder = new ProcessBuilder("docker")
                .directory(new File(".."))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().keySet().removeIf(name -> name.startsWith("DSM_") && !name.equals("DSM_BASE_IMAGE"));
        builder.environment().putAll(variables);
        Process process = builder.start();
        try {
            boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            String output = Files.readString(log);
            assertThat(ended).as("%s ends:%n%s", builder.command(), output).isTrue();
            return new Ending(process.exitValue(), output);
        } finally {
            process.destroy();
        }
    }
}
