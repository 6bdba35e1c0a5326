package io.pagewire.model;

import io.pagewire.Reduction;
import io.pagewire.SharedLongArray;
import io.pagewire.model.Scenario.Phase;
import io.pagewire.sim.SimNode;
import java.util.BitSet;
import java.util.SplittableRandom;

/** One thread of a random program. */
final class Actor {
    private final RandomProgram program;
    private final SimNode node;
    private final int thread;
    private final boolean leader;
    private final SplittableRandom random;

    /** The writes that happen before this thread's next step. */
    private final BitSet known = new BitSet();

    private long scratchValue;
    private final Accesses accesses;
    private final LockSteps locks;
    private final AtomicSteps atomics;

    Actor(RandomProgram program, SimNode node, int thread, boolean leader, SplittableRandom random) {
        this.program = program;
        this.node = node;
        this.thread = thread;
        this.leader = leader;
        this.random = random;
        locks = new LockSteps(program, node.dsm(), random, known);
        accesses = new Accesses(program, node.dsm(), random, thread, known, this::onWrite);
        atomics = new AtomicSteps(program, node.dsm(), random, known);
    }

    void run() {
        for (int number = 0; number < program.scenario.phases.size(); number++) {
            Phase phase = program.scenario.phases.get(number);
            for (int left = phase.steps(); left > 0; left--) node.on(node.rank(), this::step);
            locks.releaseAll();
            if (program.scenario.partitioned) accesses.writeAllHotElements(number);
            if (random.nextInt(4) == 0) node.dsm().publish();
            meet(number, phase);
            if (program.scenario.partitioned && number % 8 < 6) accesses.readAllHotElements();
        }
        accesses.readAllHotElements();
    }

    private void step() throws InterruptedException {
        switch (random.nextInt(19)) {
            case 16 -> atomics.step();
            case 17 -> useScratchArray();
            case 18 -> node.dsm().publish();
            case 0 -> node.sleep(random.nextInt(300_000));
            case 1 -> synchroniseInJava();
            case 2, 3, 4, 5, 6 -> locks.step();
            default -> accesses.step();
        }
    }

    private void onWrite(int write) {
        known.set(write);
        locks.onWrite(write);
    }

    /** Frees an array now and then, amid everything else, and checks that its name then gives a blank one. */
    private void useScratchArray() {
        SharedLongArray scratch = node.dsm().longArray("scratch" + thread, 600);
        if (scratch.get(599) != scratchValue) throw new AssertionError("the scratch array has " + scratch.get(599));
        scratch.set(599, ++scratchValue);
        if (random.nextInt(4) != 0) return;
        scratch.free();
        scratchValue = 0;
    }

    /** Stands for a volatile, a queue or a monitor: it orders threads of one node, and Pagewire does not see it. */
    private void synchroniseInJava() {
        BitSet released = program.sync("java" + node.rank()).released;
        released.or(known);
        known.or(released);
    }

    private void meet(int number, Phase phase) {
        int parties = Long.bitCount(phase.parties());
        Runnable barrier = switch (phase.meeting()) {
            case NONE -> null;
            case NODES -> leader ? () -> collective(number) : null;
            case SOME_THREADS ->
                (phase.parties() >>> thread & 1) == 0 ? null : node.dsm().barrier("some" + number, parties)::await;
            case ALL_THREADS -> node.dsm().barrier("all", program.scenario.threads)::await;
        };
        if (barrier == null) return;
        BitSet released = program.sync("phase" + number).released;
        released.or(known);
        barrier.run();
        known.or(released);
    }

    private void collective(int number) {
        int nodes = program.scenario.nodes;
        if (number % 2 == 0) {
            node.dsm().barrier();
        } else if (number % 4 == 1) {
            long[] values = {node.rank(), 7};
            node.dsm().broadcast(values, number % nodes);
            if (values[0] != number % nodes) throw new AssertionError("broadcast came from " + values[0]);
        } else if (node.dsm().allReduce(1L << node.rank(), Reduction.SUM) != (1L << nodes) - 1) {
            throw new AssertionError("allReduce missed a node");
        }
    }
}
