package io.pagewire.node;

import io.pagewire.Dsm;
import io.pagewire.DsmThread;
import io.pagewire.net.Scheduler;

/** A program's own thread, which its node's scheduler starts and waits for. */
final class NodeThread implements DsmThread {
    private final Monitor monitor;
    private boolean hasEnded;
    private boolean hasFailed;

    NodeThread(Monitor monitor) {
        this.monitor = monitor;
    }

    void run(Dsm dsm, Runnable body) {
        boolean failed = false;
        try {
            body.run();
        } catch (Throwable e) {
            failed = true;
            dsm.abort(e);
        }
        monitor.enterAnyway();
        hasFailed = failed;
        hasEnded = true;
        monitor.exit();
    }

    @Override
    public void join() throws InterruptedException {
        monitor.enterAnyway();
        try {
            monitor.scheduler().await(() -> hasEnded || monitor.hasFailed(), Scheduler.FOREVER);
            if (hasFailed || !hasEnded) throw monitor.refusal();
        } finally {
            monitor.exit();
        }
    }

    @Override
    public boolean isAlive() {
        monitor.enterAnyway();
        try {
            return !hasEnded;
        } finally {
            monitor.exit();
        }
    }
}
