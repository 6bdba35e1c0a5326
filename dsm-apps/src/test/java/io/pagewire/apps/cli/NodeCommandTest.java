package io.pagewire.apps.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program with settings of its own, in a JVM that has half of a launcher's variables. */
class NodeCommandTest {
    private static final String ALONE = "a cluster of one, though Open MPI seems to have started 4 ranks";

    @TempDir
    Path folder;

    @Test
    void theCommandPrintsTheNoteOfTheNodeThatJoins() throws Exception {
        assertThat(java(Main.class.getName(), "node", "-cp", ".", OwnSettings.class.getName()))
                .contains("dsm: " + ALONE, "size 1, failed look-ups are kept for 0 s")
                .containsOnlyOnce(ALONE);
    }

    @Test
    void theLibraryWarnsAndLeavesTheNameCacheAlone() throws Exception {
        assertThat(java(OwnSettings.class.getName()))
                .contains("WARN io.pagewire.launcher - " + ALONE, "size 1, failed look-ups are kept for 10 s");
    }

    private String java(String... arguments) throws Exception {
        Path log = folder.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"));
        builder.command().addAll(List.of(arguments));
        builder.environment().put("OMPI_COMM_WORLD_SIZE", "4");
        Process java =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            assertThat(java.waitFor(60, TimeUnit.SECONDS)).isTrue();
            assertThat(java.exitValue()).as(Files.readString(log)).isZero();
            return Files.readString(log);
        } finally {
            java.destroyForcibly();
        }
    }

    static final class OwnSettings {
        private OwnSettings() {}

        public static void main(String[] args) {
            try (Dsm dsm = Dsm.join(DsmConfig.builder().build())) {
                System.out.println("size " + dsm.size() + ", failed look-ups are kept for "
                        + Security.getProperty("networkaddress.cache.negative.ttl") + " s");
            }
        }
    }
}
