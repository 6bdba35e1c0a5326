package io.pagewire.bench;

import io.pagewire.DsmConfig;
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

    /** Returns the same work under other settings, to be compared with this case. */
    Case variant(String suffix, UnaryOperator<DsmConfig.Builder> change) {
        return new Case(
                name + "-" + suffix,
                processes,
                figure,
                workload,
                this,
                builder -> change.apply(settings.apply(builder)));
    }

    Seat seat(int rank, int port, boolean quick) {
        return new Seat(rank, processes, port, quick, settings);
    }
}
