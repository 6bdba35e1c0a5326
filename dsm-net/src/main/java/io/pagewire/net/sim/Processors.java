package io.pagewire.net.sim;

import io.pagewire.net.fabric.Profile;
import java.util.ArrayList;
import java.util.List;

/**
 * The processors of one modelled host. The protocol does one thing at a time, and takes a processor whenever it has
 * work. The threads that compute share the others equally.
 */
final class Processors {
    private static final class Job {
        final SimThread thread;
        double leftNs;

        Job(SimThread thread, double leftNs) {
            this.thread = thread;
            this.leftNs = leftNs;
        }
    }

    /** Times are whole nanoseconds, so a job with less than this left is done. */
    private static final double DONE_NS = 0.5;

    private final int count;
    private final Timeline timeline;
    private final Event completion = new Event(this::complete);
    private final List<Job> jobs = new ArrayList<>();
    private long protocolUntilNs;
    private long updatedNs;

    Processors(int count, Timeline timeline) {
        this.count = count;
        this.timeline = timeline;
    }

    boolean mustInterrupt(boolean hasWaiters) {
        return Profile.mustInterrupt(hasWaiters, jobs.size(), count);
    }

    /** Returns when the protocol will have done all that it has been charged for. */
    long protocolUntilNs() {
        return protocolUntilNs;
    }

    /** Charges the protocol for work that follows what it has been charged for already. */
    void occupy(long ns) {
        update();
        protocolUntilNs = Math.max(protocolUntilNs, timeline.nowNs()) + ns;
        scheduleCompletion();
    }

    /** Resumes a suspended thread once it has had a processor for so long. */
    void compute(SimThread thread, double ns) {
        update();
        jobs.add(new Job(thread, ns));
        scheduleCompletion();
    }

    private void update() {
        long nowNs = timeline.nowNs();
        if (nowNs > updatedNs && !jobs.isEmpty()) {
            long sharedNs = Math.max(0, Math.min(protocolUntilNs, nowNs) - updatedNs);
            double doneNs = sharedNs * speed(count - 1) + (nowNs - updatedNs - sharedNs) * speed(count);
            for (Job job : jobs) job.leftNs -= doneNs;
        }
        updatedNs = nowNs;
    }

    private double speed(int processors) {
        return Math.min(1, (double) processors / jobs.size());
    }

    private void scheduleCompletion() {
        if (jobs.isEmpty()) return;
        double leftNs = Double.MAX_VALUE;
        for (Job job : jobs) leftNs = Math.min(leftNs, job.leftNs);
        long sharedNs = Math.max(0, protocolUntilNs - timeline.nowNs());
        double doneMeanwhileNs = sharedNs * speed(count - 1);
        double delayNs = leftNs <= doneMeanwhileNs
                ? leftNs / speed(count - 1)
                : sharedNs + (leftNs - doneMeanwhileNs) / speed(count);
        timeline.schedule(completion, leftNs < DONE_NS ? 0 : (long) Math.ceil(delayNs));
    }

    private void complete() {
        update();
        for (Job job : jobs) {
            if (job.leftNs < DONE_NS) timeline.schedule(job.thread.resumption, 0);
        }
        jobs.removeIf(job -> job.leftNs < DONE_NS);
        scheduleCompletion();
    }
}
