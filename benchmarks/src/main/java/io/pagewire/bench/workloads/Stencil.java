package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.bench.members.ArrayGrids;
import io.pagewire.bench.members.Grids;
import io.pagewire.bench.members.Member;
import io.pagewire.bench.members.SharedGrids;
import io.pagewire.bench.members.ThreadMember;

/** The five-point stencil. A batch solves the whole problem from its first values, and the unit is a step. */
public final class Stencil implements Workload {
    private final Member member;
    private final Problem problem;
    private final Band band;
    private final int steps;

    public Stencil(Member member, Scale scale, Problem problem) {
        this(member, scale, problem, member.grids(problem.size));
    }

    private Stencil(Member member, Scale scale, Problem problem, Grids grids) {
        this.member = member;
        this.problem = problem;
        band = new Band(grids, problem.size, member.rank(), member.size());
        steps = scale.of(problem.steps);
    }

    public static Workload.Factory onArrays(Problem problem) {
        return seat -> new Stencil(ThreadMember.team(1).get(0), seat.scale(), problem);
    }

    public static Workload.Factory onSpans(Problem problem) {
        return seat -> new Stencil(seat.member(), seat.scale(), problem);
    }

    public static Workload.Factory onSpansAfterEveryType(Problem problem) {
        return seat -> {
            EveryType.exercise(seat);
            return onSpans(problem).open(seat);
        };
    }

    public static Workload.Factory onElements(Problem problem) {
        return seat ->
                new Stencil(seat.member(), seat.scale(), problem, new SharedGrids.Elements(seat.dsm(), problem.size));
    }

    @Override
    public void prepare() {
        band.reset();
        member.barrier();
    }

    @Override
    public void run() {
        band.relax(steps, member::barrier);
    }

    @Override
    public long verify() {
        long checksum = member.sum(band.checksum(steps));
        expect("the checksum", checksum, steps == problem.steps ? problem.checksum : sequentialChecksum());
        return steps;
    }

    /** A quick run stops early, where no checksum is known. */
    private long sequentialChecksum() {
        Band whole = new Band(new ArrayGrids(problem.size), problem.size, 0, 1);
        whole.reset();
        whole.relax(steps, () -> {});
        return whole.checksum(steps);
    }
}
