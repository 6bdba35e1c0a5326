package io.pagewire.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Rank 0's handle on the other processes of a case. Each is a {@link Follower}, directed by its standard input. */
final class Followers {
    private static final long EXIT_TIMEOUT_SECONDS = 30;

    private final List<Process> processes = new ArrayList<>();

    /** Starts them with this JVM's flags and class path. */
    Followers(Case chosen, int port, boolean quick) throws IOException {
        for (int rank = 1; rank < chosen.processes(); rank++) {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
            command.addAll(List.of("-cp", System.getProperty("java.class.path"), Follower.class.getName()));
            command.addAll(List.of(chosen.name(), "" + rank, "" + port, "" + quick));
            processes.add(new ProcessBuilder(command)
                    .inheritIO()
                    .redirectInput(ProcessBuilder.Redirect.PIPE)
                    .start());
        }
    }

    void order(int order) throws IOException {
        for (Process process : processes) {
            OutputStream orders = process.getOutputStream();
            orders.write(order);
            orders.flush();
        }
    }

    /** Waits for them to end. A check that failed in the last batch shows only here. */
    void awaitSuccess() throws InterruptedException {
        for (Process process : processes) {
            if (!process.waitFor(EXIT_TIMEOUT_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw new IllegalStateException(
                        "rank " + (processes.indexOf(process) + 1) + " did not end well: " + process);
            }
        }
    }

    void kill() {
        processes.forEach(Process::destroyForcibly);
    }
}
