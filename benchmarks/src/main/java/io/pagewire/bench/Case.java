package io.pagewire.bench;

import io.pagewire.Adaptation;
import io.pagewire.DsmConfig;
import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.workloads.Seat;
import io.pagewire.bench.workloads.Workload;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row of the results. Every process finds it by name in the {@link Suite}, so it can hold code.
 *
 * @param baseline the case that this one is divided by
 * @param settings changes the settings of every node
 */
record Case(
        String name,
        int processes,
        Figure figure,
        Workload.Factory workload,
        @Nullable Case baseline,
        UnaryOperator<DsmConfig.Builder> settings) {

    Case(String name, int processes, Figure figure, Workload.Factory workload) {
        this(name, processes, figure, workload, null, UnaryOperator.identity());
    }

    Case against(Case other) {
        return new Case(name, processes, figure, workload, other, settings);
    }

    Case named(String other) {
        return new Case(other, processes, figure, workload, baseline, settings);
    }

    Case without(Adaptation... adaptations) {
        return new Case(name, processes, figure, workload, baseline, builder -> builder.disable(adaptations));
    }

    Seat seat(int rank, int port, boolean quick) {
        return new Seat(rank, processes, port, quick, settings);
    }
}
