package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.apps.it.Shell.Result;
import io.pagewire.apps.it.Shell.Running;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgramIT extends ShellTestBase {
    private static final String HELLO =
            Shell.ROOT.resolve("examples/Hello.java").toString();

    @Test
    void runsTheExample() throws Exception {
        assertThat(shell.dsm("run", "-n", "4", HELLO).succeeded()).isEqualTo("[0] 4 nodes were here\n");
    }

    @Test
    void runsTheExampleAsOneNode() throws Exception {
        assertThat(shell.dsm("node", HELLO).succeeded()).isEqualTo("1 nodes were here\n");
    }

    @Test
    void compilesAPackagedSourceAgainstItsClassPath() throws Exception {
        Files.writeString(folder.resolve("My App.java"), """
                package com.example;
                public class App {
                    public static void main(String[] args) throws Exception {
                        io.pagewire.apps.it.Scenarios.main(args);
                    }
                }
                """);
        String classes = Shell.JAR.resolveSibling("test-classes").toString();

        assertThat(shell.dsm("run", "-cp", classes, "My App.java", "echo", "hi").succeeded())
                .isEqualTo("[0] [hi]\n");
    }

    @Test
    void passesArgumentsUntouchedToAProgramThatNeverJoins() throws Exception {
        Files.writeString(folder.resolve("file"), "expanded");
        List<String> command = shell.scenario(2, "echo", "--help", "@file", "two words", "", "-n", "*");

        assertThat(shell.start(command).finish().succeeded().lines())
                .containsExactlyInAnyOrder(
                        "[0] [--help, @file, two words, , -n, *]", "[1] [--help, @file, two words, , -n, *]");
    }

    @Test
    void placesTheNodesAndPassesOnOtherSettings() throws Exception {
        shell.variables.put("DSM_IO", "nio");
        shell.variables.put("DSM_NODES", "9");
        shell.jvmOptions.addAll(List.of("-Ddsm.failure.timeout=7s", "-Ddsm.rank=8"));
        List<String> command = shell.scenario(2, "settings");
        command.add(command.indexOf("run") + 1, "-J-Dcolour=deep red");

        assertThat(shell.start(command).finish().succeeded().lines())
                .containsExactlyInAnyOrder(
                        "[0] [0, 2, NIO, PT7S, PT1M4S, deep red, 127.0.0.1]",
                        "[1] [1, 2, NIO, PT7S, PT1M4S, deep red, 127.0.0.1]");
    }

    @Test
    void givesItsInputToRankZero() throws Exception {
        Running running = shell.start(shell.scenario(2, "input"));
        try (OutputStream input = running.process().getOutputStream()) {
            input.write(new byte[5]);
        }

        assertThat(running.finish().succeeded().lines()).containsExactlyInAnyOrder("[0] 5", "[1] 0");
    }

    @Test
    void waitsForThreadsThatOutliveMain() throws Exception {
        assertThat(shell.start(shell.scenario(1, "late-thread")).finish().succeeded())
                .isEqualTo("[0] still here\n");
    }

    @Test
    void relaysWholeLinesInOrderToASlowReader() throws Exception {
        Result result = shell.start(piped(shell.scenario(3, "chatter"), "{ sleep 3; cat; }"))
                .finish();

        assertThat(result.out().lines().count()).isEqualTo(3L * Scenarios.LINES);
        for (int rank : List.of(0, 1, 2)) {
            String mark = "[" + rank + "] ";
            assertThat(result.out().lines().filter(line -> line.startsWith(mark)))
                    .containsExactlyElementsOf(IntStream.range(0, Scenarios.LINES)
                            .mapToObj(i -> mark + "line " + i + " of " + rank + " " + "x".repeat(100))
                            .toList());
            assertThat(result.err()).contains(mark + "\u00ff\0\r!\n");
        }
    }

    @Test
    void stopsWhenItsReaderHasGone() throws Exception {
        assertThat(shell.start(piped(shell.scenario(2, "wait"), "true"))
                        .finish()
                        .err())
                .startsWith("dsm: cannot write the output");
    }

    private static List<String> piped(List<String> command, String reader) {
        List<String> pipeline = new ArrayList<>(List.of("sh", "-c", "\"$@\" | " + reader, "sh"));
        pipeline.addAll(command);
        return pipeline;
    }
}
