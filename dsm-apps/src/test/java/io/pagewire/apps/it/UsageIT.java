package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.apps.it.Shell.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageIT extends ShellTestBase {
    private static void assertRefused(Result result, String message) {
        assertThat(result.failedWith(2))
                .startsWith("dsm: ")
                .containsOnlyOnce(message)
                .doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--help, (?s)Usage: dsm .*run .*node .*",
        "run --help, (?s)Usage: dsm run .*--threads.*jacobi .*",
        "node jacobi --help, (?s)Usage: dsm node jacobi .*--size.*default: 1024.*",
        "--version, Pagewire \\d+\\.\\d+\\.\\d+\\S*\\n"
    })
    void answersOnStandardOutput(String line, String pattern) throws Exception {
        assertThat(shell.dsm(line.split(" ")).succeeded()).matches(pattern);
    }

    @ParameterizedTest
    @CsvSource({
        "run -n 0 jacobi, -n is 0",
        "run -n 3 --json jacobi --size 1000000, of memory",
        "run -n 3 -J-Xbogus jacobi, Unrecognized option",
        "run -n 3 -J-Ddsm.io=smoke jacobi, DSM_IO is"
    })
    void refusesBadUsageOnce(String line, String message) throws Exception {
        assertRefused(shell.dsm(line.split(" ")), message);
    }

    @ParameterizedTest
    @CsvSource({
        "run -n 3 jacobi, DSM_FAILURE_TIMEOUT, 5, must be a time with its unit",
        "node jacobi, DSM_NODES, 2, DSM_COORDINATOR is not set"
    })
    void refusesBadSettingsOnce(String line, String variable, String value, String message) throws Exception {
        shell.variables.put(variable, value);

        assertRefused(shell.dsm(line.split(" ")), message);
    }

    @Test
    void showsACompileErrorOnce() throws Exception {
        Files.writeString(folder.resolve("Bad.java"), "class Bad { int x = \"\"; }");

        assertRefused(shell.dsm("run", "-n", "3", "Bad.java"), "Bad.java:1: error");
    }

    @Test
    void refusesNoCommandAtAll() throws Exception {
        assertRefused(shell.dsm(), "Usage: dsm");
    }
}
