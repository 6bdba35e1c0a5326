package io.pagewire.apps.node;

import io.pagewire.Dsm;
import io.pagewire.apps.failure.Failure;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Watches, from inside a node, for what the node would otherwise wait for in vain: a launcher that was killed, or
 * another node that ended without joining.
 *
 * <p>It polls, because a thread blocked on a pipe would add 300 ms to the JVM's exit.
 */
final class Watchdog {
    private static final long TICK_NS = TimeUnit.MILLISECONDS.toNanos(200);

    /** A program may be joining a cluster of its own, so a join is given this long to succeed. */
    private static final int JOIN_TICKS = 10;

    private final long launcherPid;
    private final JobFolder folder;
    private final Consumer<Failure> reporter;
    private int ticksInJoin;

    private Watchdog(long launcherPid, JobFolder folder, Consumer<Failure> reporter) {
        this.launcherPid = launcherPid;
        this.folder = folder;
        this.reporter = reporter;
    }

    static void start(long launcherPid, JobFolder folder, Consumer<Failure> reporter) {
        Watchdog watchdog = new Watchdog(launcherPid, folder, reporter);
        // A node that ends between two ticks may be the last that could clean up.
        Runtime.getRuntime().addShutdownHook(new Thread(watchdog::checkLauncher, "dsm-watchdog-exit"));
        watchdog.checkLauncher();
        Thread thread = new Thread(watchdog::watch, "dsm-watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    private void watch() {
        while (true) {
            LockSupport.parkNanos(TICK_NS);
            try {
                checkLauncher();
                checkJoin();
            } catch (OutOfMemoryError | UncheckedIOException passing) {
                // The program's full heap, or a folder that is being deleted, is no reason to stop watching.
                ticksInJoin = 0;
            }
        }
    }

    /** An orphan gets a new parent at once, whereas a dead launcher counts as alive until it has been waited for. */
    private void checkLauncher() {
        ProcessHandle self = ProcessHandle.current();
        if (self.parent().filter(parent -> parent.pid() == launcherPid).isPresent()) return;
        self.descendants().forEach(ProcessHandle::destroyForcibly);
        folder.delete();
        Runtime.getRuntime().halt(Failure.FAILED);
    }

    /** A node that joined stays up until all have left, so one that ended during our join can never complete it. */
    private void checkJoin() {
        Optional<Integer> finished = folder.finishedRank();
        ticksInJoin = finished.isPresent() && isJoining() ? ticksInJoin + 1 : 0;
        if (ticksInJoin == JOIN_TICKS) reporter.accept(Failure.ofWaitingFor(finished.orElseThrow()));
    }

    private static boolean isJoining() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(Dsm.class.getName())
                        && frame.getMethodName().equals("join"));
    }
}
