package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link Shell}, and requires that no command leaves a temporary file. */
@DisabledOnOs(OS.WINDOWS)
abstract class ShellTestBase {
    @TempDir
    Path folder;

    Shell shell;

    @BeforeEach
    void openShell() throws IOException {
        shell = new Shell(folder);
    }

    @AfterEach
    void closeShell() {
        shell.close();
        assertThat(shell.temporaryFolder()).isEmptyDirectory();
    }
}
