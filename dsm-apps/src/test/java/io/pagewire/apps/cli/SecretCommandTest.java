package io.pagewire.apps.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.apps.kernel.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SecretCommandTest {
    private static final String LINE_OF_256_BITS = "[A-Za-z0-9+/]{43}=\\R";

    @TempDir
    Path folder;

    private static String printed(String... line) throws Throwable {
        PrintStream original = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, UTF_8));
        try {
            Main.execute(List.of(line));
        } finally {
            System.setOut(original);
        }
        return bytes.toString(UTF_8);
    }

    @Test
    void printsAFreshOneEachTime() throws Throwable {
        assertThat(printed("secret")).matches(LINE_OF_256_BITS).isNotEqualTo(printed("secret"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void writesAFileForItsOwnerAloneAndReplacesItOnlyByForce() throws Throwable {
        Path file = folder.resolve("job.secret");
        assertThat(printed("secret", file.toString())).isEmpty();
        String first = Files.readString(file);
        assertThat(first).matches(LINE_OF_256_BITS);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        assertRefused(file, "give --force");
        assertThat(file).hasContent(first);

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        printed("secret", "--force", file.toString());
        assertThat(Files.readString(file)).matches(LINE_OF_256_BITS).isNotEqualTo(first);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void saysWhyItCannotWrite() {
        assertRefused(folder, "is a folder");
        assertRefused(folder.resolve("absent/secret"), "its folder does not exist");
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> printed("secret", file.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
