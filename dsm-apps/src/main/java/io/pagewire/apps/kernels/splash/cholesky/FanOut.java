package io.pagewire.apps.kernels.splash.cholesky;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * One worker's part of the factorisation, which has no barrier. It factors its low subtrees alone. Then it applies
 * each finished task, its own or another's, to its own top panels, and factors a panel when its last update is in.
 */
final class FanOut {
    private final int worker;
    private final Panels panels;
    private final Schedule schedule;
    private final SharedFactor factor;
    private final PanelQueues queues;
    private final PanelSolver solver;
    private final IntConsumer progress;
    private final Queue<Integer> tasks = new ArrayDeque<>();

    /**
     * The updates that each panel still lacks. A node's workers share the array, and each counts for its own panels.
     */
    private final int[] lacking;

    FanOut(
            int worker,
            Panels panels,
            Schedule schedule,
            SharedFactor factor,
            PanelQueues queues,
            int[] lacking,
            IntConsumer progress) {
        this.worker = worker;
        this.panels = panels;
        this.schedule = schedule;
        this.factor = factor;
        this.queues = queues;
        this.lacking = lacking;
        this.progress = progress;
        solver = new PanelSolver(panels, factor);
    }

    /** Returns {@link PanelSolver#badPivot} once all of this worker's panels are finished. */
    int run() {
        for (int panel : schedule.panelsOf(worker)) {
            if (schedule.isTop(panel)) continue;
            solver.factorAndUpdate(panel, target -> !schedule.isTop(target));
            finished(panel);
        }
        int taken = 0;
        while (!tasks.isEmpty() || taken < schedule.tasksFromOthers(worker)) {
            if (tasks.isEmpty()) {
                for (int task : queues.take(worker, taken)) tasks.add(task);
                taken += tasks.size();
            }
            apply(tasks.remove());
        }
        return solver.badPivot();
    }

    private void finished(int panel) {
        queues.announce(panel);
        for (int follower : schedule.followers(panel)) {
            if (follower == worker) tasks.add(panel);
        }
        progress.accept(panel);
    }

    private void apply(int task) {
        int[] sources = IntStream.rangeClosed(schedule.firstOf(task), task)
                .filter(this::updatesMine)
                .toArray();
        if (schedule.owner(task) != worker) {
            for (int source : sources) factor.prefetch(source);
        }
        for (int source : sources) solver.update(source, this::isMyTop, this::countUpdate);
    }

    /** The top comes last among a panel's rows. */
    private boolean updatesMine(int source) {
        int[] rows = panels.rows(source);
        for (int r = rows.length - 1; r >= panels.width(source) && schedule.isTop(panels.of(rows[r])); r--) {
            if (schedule.owner(panels.of(rows[r])) == worker) return true;
        }
        return false;
    }

    private boolean isMyTop(int panel) {
        return schedule.isTop(panel) && schedule.owner(panel) == worker;
    }

    /** A panel that is ready goes ahead of the source's other updates, since other workers may be waiting for it. */
    private void countUpdate(int target) {
        if (--lacking[target] > 0) return;
        solver.factor(target);
        finished(target);
    }
}
