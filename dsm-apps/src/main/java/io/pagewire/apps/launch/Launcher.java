package io.pagewire.apps.launch;

import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.node.JobFolder;
import io.pagewire.apps.node.NodeMain;
import io.pagewire.apps.program.JavaProgram;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs one program as a job of several JVMs on this machine. */
public final class Launcher {
    /** What the launcher's standard output carries. */
    public enum Output {
        /** The standard output of every node, marked by rank. */
        NODES,
        /** Only {@link JobFolder#putResult the result}. Anything else, such as a JVM's log, goes to standard error. */
        RESULT,
        /** Nothing: the caller takes the result. */
        NONE
    }

    private static final long LAST_OUTPUT_SECONDS = 2;

    private final int nodes;
    private final List<String> jvmOptions;
    private final JavaProgram program;
    private final Output output;
    private final Job job = new Job();
    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private final Terminal terminal = new Terminal();
    private final List<Relay> relays = new ArrayList<>();
    private Optional<String> fabric = Optional.empty();
    private boolean wasSignalled;

    public Launcher(int nodes, List<String> jvmOptions, JavaProgram program, Output output) {
        this.nodes = nodes;
        this.jvmOptions = List.copyOf(jvmOptions);
        this.program = program;
        this.output = output;
    }

    /** Sends the job's datagrams through the fabric at this address, whichever the settings name. */
    public Launcher through(String hostAndPort) {
        fabric = Optional.of(hostAndPort);
        return this;
    }

    /**
     * Returns when every node has ended and its output has been passed on.
     *
     * @return the job's result, if it left one and no signal stopped it
     * @throws ExitException with the first cause, if the job fails
     */
    public Optional<String> run() throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "dsm-stop"));
        Optional<ExitException> failure;
        Optional<String> result;
        try (job) {
            startNodes();
            failure = new Supervisor(job, terminal).await();
            result = job.inFolder(JobFolder::result);
        } catch (IOException e) {
            throw new ExitException(Failure.FAILED, "cannot run the nodes: " + e);
        } catch (CancellationException signalled) {
            // The shutdown hook has closed the job, and the signal gives the exit status.
            wasSignalled = true;
            return Optional.empty();
        } finally {
            for (Relay relay : relays) relay.drain();
            drained.complete(true);
        }
        if (output == Output.RESULT) result.ifPresent(text -> terminal.out(text.getBytes(StandardCharsets.UTF_8)));
        if (failure.isPresent()) throw failure.get();
        terminal.trouble().ifPresent(trouble -> {
            throw new ExitException(Failure.FAILED, trouble);
        });
        return result;
    }

    /** Returns whether a signal has ended the job. */
    public boolean wasSignalled() {
        return wasSignalled;
    }

    private void startNodes() throws IOException, InterruptedException {
        NodeSettings settings = NodeSettings.forNewJob(nodes);
        NodeJvm.check(jvmOptions);
        List<String> java = NodeJvm.command(jvmOptions, System.getenv());
        fabric.ifPresent(address -> java.add("-Ddsm.fabric=" + address));
        // The folder comes last of all: if we are killed before a node runs, nobody is left to delete it.
        java.addAll(1, job.inFolder(JobFolder::jvmOptions));
        java.add("-cp");
        java.add(job.inFolder(folder -> program.exportTo(folder.classes())).afterOwn());

        for (int rank = 0; rank < nodes; rank++) {
            ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(java));
            builder.command().addAll(NodeMain.command(rank, program));
            settings.place(rank, builder.environment());
            Process node = job.start(builder.redirectInput(rank == 0 ? Redirect.INHERIT : Redirect.PIPE));
            node.getOutputStream().close();
            relays.add(
                    Relay.start(rank, node.getInputStream(), output == Output.NODES ? terminal::out : terminal::err));
            relays.add(Relay.start(rank, node.getErrorStream(), terminal::err));
        }
    }

    /** Runs at shutdown. The last output is passed on, but a reader that has stopped must not hold up a signal. */
    private void stop() {
        job.close();
        drained.completeOnTimeout(true, LAST_OUTPUT_SECONDS, TimeUnit.SECONDS).join();
    }
}
