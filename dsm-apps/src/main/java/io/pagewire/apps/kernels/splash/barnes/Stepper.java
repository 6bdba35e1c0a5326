package io.pagewire.apps.kernels.splash.barnes;

import io.pagewire.Range;
import io.pagewire.Worker;

/**
 * One worker's part in the leapfrog steps. Finding the forces also moves the bodies to a second array, in the tree's
 * order. So a zone is one range of memory, and no body changes while another worker may be reading it.
 */
final class Stepper {
    private static final double TIME_STEP = 0.025;

    private final Octree tree;
    private final double theta;
    private final Walker walker;
    private Bodies bodies;
    private Bodies spare;

    // This worker's bodies.
    private int first;
    private int count;
    private double[] points = {};
    private double[] motions = {};

    Stepper(Octree tree, Bodies bodies, Bodies spare, double theta) {
        this.tree = tree;
        this.bodies = bodies;
        this.spare = spare;
        this.theta = theta;
        walker = new Walker(tree, bodies);
    }

    /** Returns the array that has the bodies now. */
    Bodies bodies() {
        return bodies;
    }

    /** Draws the bodies and finds their first forces, which also gives each a cost. */
    void start(Worker worker) {
        Range mine = worker.share(0, bodies.count());
        take((int) mine.from(), (int) mine.length());
        for (int i = 0; i < count; i++) Plummer.draw(first + i, points, i * Bodies.POINT, motions, i * Bodies.MOTION);
        findForces(worker);
        publish();
        worker.barrier();
    }

    void step(Worker worker) {
        kick();
        for (int i = 0; i < count; i++) {
            for (int axis = 0; axis < 3; axis++) {
                points[i * Bodies.POINT + axis] += TIME_STEP * motions[i * Bodies.MOTION + axis];
            }
        }
        findForces(worker);
        kick();
        // The next tree must not be begun while this one is walked.
        worker.barrier();
    }

    /** Writes this worker's bodies to the array. */
    void publish() {
        bodies.points().set(first, count, points);
        bodies.motions().set(first, count, motions);
    }

    private void kick() {
        for (int at = 0; at < motions.length; at += Bodies.MOTION) {
            for (int i = at; i < at + 3; i++) motions[i] += 0.5 * TIME_STEP * motions[i + Bodies.ACCELERATION];
        }
    }

    private void findForces(Worker worker) {
        publish();
        new Builder(tree, bodies, worker, theta).build(first, points);
        Zone zone = new Zone(tree, bodies, worker.index(), worker.count());
        int[] members = zone.members();
        take(zone.first(), members.length);
        walker.restart(bodies);
        for (int i = 0; i < count; i++) accelerate(members[i], i);

        Bodies old = bodies;
        bodies = spare;
        spare = old;
    }

    private void accelerate(int body, int place) {
        int at = place * Bodies.POINT;
        bodies.points().get(body, 1, points, at);
        bodies.motions().get(body, 1, motions, place * Bodies.MOTION);
        points[at + Bodies.COST] = walker.accelerate(
                points[at], points[at + 1], points[at + 2], motions, place * Bodies.MOTION + Bodies.ACCELERATION);
    }

    private void take(int newFirst, int newCount) {
        first = newFirst;
        count = newCount;
        points = new double[count * Bodies.POINT];
        motions = new double[count * Bodies.MOTION];
    }
}
