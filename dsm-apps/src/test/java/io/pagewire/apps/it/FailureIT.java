package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.apps.it.Shell.Running;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailureIT extends ShellTestBase {
    private String failure(int nodes, String others, String fault) throws Exception {
        String err = shell.start(shell.scenario(nodes, others, fault)).finish().failedWith(1);
        assertThat(err).containsOnlyOnce("dsm: ");
        return err;
    }

    @ParameterizedTest(name = "others: {0}; rank 1: {1}")
    @CsvSource({
        "barrier, throw", "barrier, throw-slowly", "wrapped, throw-slowly",
        "catch-and-exit, throw", "compute, throw", "before-join, throw"
    })
    void showsTheFirstExceptionOnceWithItsRankAndTrace(String others, String fault) throws Exception {
        assertThat(failure(3, others, fault))
                .startsWith("dsm: rank 1 failed: java.io.IOException: boom\n\tat io.pagewire.apps.it.Scenarios.goWrong")
                .containsOnlyOnce("boom")
                .doesNotContain("DsmException");
    }

    @ParameterizedTest(name = "others: {0}; rank 1: {1}")
    @CsvSource({
        "barrier, exit, rank 1 failed: exit status 3\\n",
        "compute, exit, rank 1 failed: exit status 3\\n",
        "before-join, exit, rank 1 failed: exit status 3\\n",
        "barrier, kill, rank 1 failed: exit status 137 \\(killed by SIGKILL\\)\\n",
        "barrier, thread, rank 1 failed: java.lang.ArrayIndexOutOfBoundsException.*",
        "barrier, abort, rank . failed: .*rank 1 aborted the job.*boom.*",
        "swallow, abort, rank . failed: .*rank 1 aborted the job.*boom.*",
        "barrier, return, rank 0 failed: io.pagewire.DsmException: .*rank 1 .*left.*",
        "before-join, return, 'rank 0 failed: it waits in Dsm.join\\(\\) for rank 1, which ended without joining\\n'"
    })
    void namesTheNodeThatWentWrong(String others, String fault, String pattern) throws Exception {
        assertThat(failure(2, others, fault)).matches("(?s)dsm: " + pattern);
    }

    @ParameterizedTest(name = "SIG{0}, to the nodes too: {1}")
    @CsvSource({"TERM, false, 143", "KILL, false, 137", "INT, true, 130"})
    void leavesNothingBehindWhenTheLauncherIsSignalled(String signal, boolean nodesToo, int status) throws Exception {
        Running launcher = shell.start(shell.scenario(2, "wait"));
        Shell.await("both nodes are up", () -> launcher.out().lines().count() == 2);
        List<ProcessHandle> started = Pattern.compile(" (\\d+)")
                .matcher(launcher.out())
                .results()
                .map(pid -> ProcessHandle.of(Long.parseLong(pid.group(1))).orElseThrow())
                .toList();
        assertThat(started).hasSize(4);

        // A terminal sends Ctrl-C to all of them.
        List<String> kill = new ArrayList<>(List.of("sh", "-c", "kill -s " + signal + " \"$@\"", "sh"));
        Stream.concat(Stream.of(launcher.process().toHandle()), nodesToo ? started.stream() : Stream.empty())
                .forEach(process -> kill.add(Long.toString(process.pid())));
        shell.start(kill).finish();

        assertThat(launcher.finish().failedWith(status)).isEmpty();
        // An orphan that has ended has no command, though it counts as alive until init collects it.
        Shell.await(
                "the nodes and their children have ended",
                () -> started.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
    }
}
