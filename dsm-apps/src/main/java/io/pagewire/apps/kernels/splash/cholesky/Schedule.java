package io.pagewire.apps.kernels.splash.cholesky;

import static io.pagewire.apps.kernels.splash.cholesky.EliminationTree.NONE;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Who owns which panel, and who must hear of it. Every node works out the same schedule.
 *
 * <p>Low subtrees go whole to one worker. The panels above them, the <em>top</em>, are dealt out. A <em>task</em> is a
 * finished low subtree or top panel, named by its last panel, whose updates to the top are still to be made.
 */
final class Schedule {
    /** A low subtree holds at most one such part of a worker's fair share of the work. */
    private static final int SUBTREES_PER_WORKER = 16;

    // Work is counted in multiplications. These are what any update costs besides, and about ten hand-overs.
    private static final double WORK_PER_UPDATE = 500;
    private static final double WORK_PER_DEAL = 2e6;

    private static final int[] NOBODY = {};

    private final Panels panels;
    private final int workers;
    private final double[] work;
    private final int[] updates;
    private final boolean[] isTop;
    private final int[] owners;
    private final int[][] followers;
    private final int[] tasksFromOthers;
    private final Groups byOwner;

    Schedule(Panels panels, int workers) {
        this.panels = panels;
        this.workers = workers;
        int count = panels.count();
        work = new double[count];
        updates = new int[count];
        isTop = new boolean[count];
        owners = new int[count];
        followers = new int[count][];
        tasksFromOthers = new int[workers];
        for (int panel = 0; panel < count; panel++) countWork(panel);
        double limit = Arrays.stream(work).sum() / workers / SUBTREES_PER_WORKER;
        if (workers > 1) findTop(limit);
        dealTop(shareSubtrees(), Math.min(limit, WORK_PER_DEAL));
        Arrays.setAll(followers, this::findFollowers);
        for (int task = 0; task < count; task++) {
            for (int follower : followers[task]) {
                if (follower != owners[task]) tasksFromOthers[follower]++;
            }
        }
        byOwner = new Groups(workers, count, panel -> owners[panel]);
    }

    /** An update is the work of its target's owner. */
    private void countWork(int source) {
        int height = panels.height(source);
        double width = panels.width(source);
        work[source] += WORK_PER_UPDATE + width * width * height / 2;
        int row = panels.width(source);
        while (row < height) {
            int target = panels.of(panels.rows(source)[row]);
            int next = panels.nextTarget(source, row);
            work[target] += WORK_PER_UPDATE + width * (next - row) * (height - (row + next) / 2.0);
            updates[target]++;
            row = next;
        }
    }

    private void findTop(double limit) {
        double[] below = new double[work.length];
        for (int panel = 0; panel < work.length; panel++) {
            double subtree = below[panel] + work[panel];
            // A leaf is a subtree however large it is, since no update would ever start it.
            isTop[panel] = updates[panel] > 0 && subtree > limit;
            if (panels.parent(panel) != NONE) below[panels.parent(panel)] += subtree;
        }
    }

    /** Gives each worker a run of subtrees, which lie together in memory. Returns the workers' loads. */
    private double[] shareSubtrees() {
        double total = IntStream.range(0, work.length)
                .filter(panel -> !isTop[panel])
                .mapToDouble(panel -> work[panel])
                .sum();
        double[] loads = new double[workers];
        double done = 0;
        for (int root = 0; root < work.length; root++) {
            if (!isSubtreeRoot(root)) continue;
            int first = panels.firstDescendant(root);
            double subtree = 0;
            for (int panel = first; panel <= root; panel++) subtree += work[panel];
            int owner = Math.min(workers - 1, (int) ((done + subtree / 2) / total * workers));
            Arrays.fill(owners, first, root + 1, owner);
            loads[owner] += subtree;
            done += subtree;
        }
        return loads;
    }

    /** Deals to whoever has least. Small panels go several at a time, or a long thin tree would be all hand-overs. */
    private void dealTop(double[] loads, double workPerDeal) {
        PriorityQueue<Integer> idlest = new PriorityQueue<>(
                Comparator.<Integer>comparingDouble(worker -> loads[worker]).thenComparingInt(worker -> worker));
        for (int worker = 0; worker < workers; worker++) idlest.add(worker);
        int panel = 0;
        while (panel < work.length) {
            int owner = idlest.remove();
            for (double dealt = 0; panel < work.length && dealt < workPerDeal; panel++) {
                if (!isTop[panel]) continue;
                owners[panel] = owner;
                loads[owner] += work[panel];
                dealt += work[panel];
            }
            idlest.add(owner);
        }
    }

    /** A subtree's root has every row that the subtree has above itself. */
    private int[] findFollowers(int panel) {
        if (panels.parent(panel) == NONE || !isTop[panels.parent(panel)]) return NOBODY;
        return Arrays.stream(panels.targets(panel))
                .map(target -> owners[target])
                .distinct()
                .toArray();
    }

    int workers() {
        return workers;
    }

    int owner(int panel) {
        return owners[panel];
    }

    /** Returns a worker's panels in rising order. */
    int[] panelsOf(int worker) {
        return byOwner.of(worker);
    }

    boolean isTop(int panel) {
        return isTop[panel];
    }

    private boolean isSubtreeRoot(int panel) {
        return !isTop[panel] && (panels.parent(panel) == NONE || isTop[panels.parent(panel)]);
    }

    /** Returns the first of a task's panels. */
    int firstOf(int task) {
        return isTop[task] ? task : panels.firstDescendant(task);
    }

    /** Returns the owners of the panels that a task updates, most urgent first; none if the panel names no task. */
    int[] followers(int panel) {
        return followers[panel];
    }

    int tasksFromOthers(int worker) {
        return tasksFromOthers[worker];
    }

    /** Returns a new array with the number of updates that each panel needs before it can be factored. */
    int[] dependencyCounts() {
        return updates.clone();
    }
}
