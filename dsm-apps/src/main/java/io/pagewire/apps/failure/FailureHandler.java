package io.pagewire.apps.failure;

import java.util.function.Consumer;

/**
 * Ends this JVM when an exception escapes any of its threads, since other nodes would wait for that thread for ever.
 *
 * <p>It is the default handler, so the joining thread's own, which aborts the job, runs before it.
 */
public final class FailureHandler implements Thread.UncaughtExceptionHandler {
    private final Thread mainThread = Thread.currentThread();
    private final int rank;
    private final Consumer<Failure> reporter;
    private boolean reported;

    private FailureHandler(int rank, Consumer<Failure> reporter) {
        this.rank = rank;
        this.reporter = reporter;
    }

    /** Installs a handler that gives the reporter the first failure only. The main thread calls this. */
    public static void install(int rank, Consumer<Failure> reporter) {
        Thread.setDefaultUncaughtExceptionHandler(new FailureHandler(rank, reporter));
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        int status = Failure.FAILED;
        try {
            status = report(thrown);
        } finally {
            // Even a heap too full to describe the failure must not leave the node running.
            exit(thread, status);
        }
    }

    /** Synchronized so that a second failing thread cannot end the JVM while the first is still reporting. */
    private synchronized int report(Throwable thrown) {
        Failure failure = Failure.of(thrown, rank);
        if (!reported) reporter.accept(failure);
        reported = true;
        return failure.status();
    }

    private void exit(Thread thread, int status) {
        if (thread.equals(mainThread)) System.exit(status);
        // Another thread may be a shutdown hook, in which System.exit would wait for itself.
        Thread exit = new Thread(() -> System.exit(status), "dsm-exit");
        exit.setDaemon(false);
        exit.start();
    }
}
