package io.pagewire.bench.ranks;

import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.members.Member;
import io.pagewire.bench.members.PagewireMember;
import io.pagewire.bench.workloads.Barriers;
import io.pagewire.bench.workloads.Bulk;
import io.pagewire.bench.workloads.BusyMiss;
import io.pagewire.bench.workloads.HandOff;
import io.pagewire.bench.workloads.Incast;
import io.pagewire.bench.workloads.Problem;
import io.pagewire.bench.workloads.Read;
import io.pagewire.bench.workloads.Scale;
import io.pagewire.bench.workloads.Stencil;
import io.pagewire.bench.workloads.Workload;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The workloads of the {@code peers} command, with what each needs. */
public enum Task {
    BARRIER(2, Figure.MICROS),
    HAND_OFF(2, Figure.MICROS),
    READ(2, Figure.MICROS),
    BULK(2, Figure.MEGABYTES_PER_SECOND),
    STENCIL_256(2, Figure.MICROS),
    STENCIL_2048(2, Figure.MICROS),
    /** The command times this one, from outside. */
    START(2, Figure.SECONDS),
    BARRIER_4(4, Figure.MICROS),
    BUSY_MISS(2, Figure.MICROS),
    BULK_FRAMES(2, Figure.MEGABYTES_PER_SECOND),
    BULK_LOSS(2, Figure.MEGABYTES_PER_SECOND),
    INCAST(8, Figure.MEGABYTES_PER_SECOND);

    private final int processes;
    private final Figure figure;

    Task(int processes, Figure figure) {
        this.processes = processes;
        this.figure = figure;
    }

    static Task named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    public int processes() {
        return processes;
    }

    public boolean isForPeers() {
        return this != BUSY_MISS && !needsDeployment();
    }

    public boolean needsDeployment() {
        return this == BULK_FRAMES || this == BULK_LOSS || this == INCAST;
    }

    public Link link(boolean isDeployed) {
        if (this == BULK_FRAMES || this == INCAST) return Link.FRAMES;
        if (this == BULK_LOSS) return Link.LOSSY;
        return isDeployed ? Link.VETH : Link.LOOPBACK;
    }

    /** Returns the variables that Pagewire's nodes get. */
    public Map<String, String> settings() {
        return this == INCAST ? Map.of("DSM_RECEIVE_BUFFER", "208k") : Map.of();
    }

    /** Returns the names of the costs that are shown, in order, each with its unit. */
    public List<Map.Entry<String, Figure>> figures() {
        return switch (this) {
            case BUSY_MISS -> List.of(Map.entry(BusyMiss.MEDIAN, figure), Map.entry(BusyMiss.P99, figure));
            case INCAST -> List.of(Map.entry(toString(), figure), Map.entry(Incast.RESENDS, Figure.SHARE));
            default -> List.of(Map.entry(toString(), figure));
        };
    }

    Workload open(Member member, Scale scale) {
        return switch (this) {
            case BARRIER, BARRIER_4 -> new Barriers(member, scale);
            case HAND_OFF -> new HandOff(member, scale);
            case READ -> new Read(member);
            case BULK, BULK_FRAMES, BULK_LOSS -> new Bulk(member, scale);
            case STENCIL_256 -> new Stencil(member, scale, Problem.SMALL);
            case STENCIL_2048 -> new Stencil(member, scale, Problem.LARGE);
            case BUSY_MISS -> new BusyMiss(((PagewireMember) member).dsm());
            case INCAST -> new Incast(((PagewireMember) member).dsm(), scale);
            case START -> throw new IllegalArgumentException("a start is a launch with no workloads");
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
