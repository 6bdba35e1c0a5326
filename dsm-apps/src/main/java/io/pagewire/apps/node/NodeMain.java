package io.pagewire.apps.node;

import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.failure.FailureHandler;
import io.pagewire.apps.program.JavaProgram;
import io.pagewire.apps.program.MainMethod;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** The main class of each JVM that the launcher starts. It runs the program, and tells the launcher if that fails. */
public final class NodeMain {
    private final JobFolder folder = JobFolder.ofThisNode();
    private final int rank;
    private boolean reported;

    private NodeMain(int rank) {
        this.rank = rank;
    }

    /** Returns the end of the {@code java} command that runs one node of the program as a child of this process. */
    public static List<String> command(int rank, JavaProgram program) {
        List<String> command = new ArrayList<>(List.of(
                ExitHook.JVM_OPTION,
                NodeMain.class.getName(),
                Long.toString(ProcessHandle.current().pid()),
                Integer.toString(rank),
                program.mainClass()));
        command.addAll(program.arguments());
        return command;
    }

    public static void main(String[] args) throws Throwable {
        NodeMain node = new NodeMain(Integer.parseInt(args[1]));
        FailureHandler.install(node.rank, node::report);
        Watchdog.start(Long.parseLong(args[0]), node.folder, node::report);
        ExitHook.install(status -> node.report(Failure.ofExit(status)));
        MainMethod.of(args[2], ClassLoader.getSystemClassLoader())
                .call(List.of(args).subList(3, args.length));
    }

    /** Keeps the first failure: the exit that follows an exception, for one, would only hide it. */
    private synchronized void report(Failure failure) {
        if (reported) return;
        reported = true;
        try {
            folder.putFailure(rank, failure);
        } catch (UncheckedIOException e) {
            // The disk may be full, and the launcher still has the exit status to go by.
            System.err.println(failure.text());
        }
    }
}
