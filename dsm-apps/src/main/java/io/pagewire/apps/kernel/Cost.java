package io.pagewire.apps.kernel;

import io.pagewire.Dsm;
import io.pagewire.Reduction;
import io.pagewire.Stats;

/** The time and traffic of a kernel's timed phase. The counters are those of {@link Stats}. */
public record Cost(long elapsedNs, long messages, long bytes, long remoteFaults, long multicasts) {
    static final Cost NONE = new Cost(0, 0, 0, 0, 0);

    Cost plus(long moreNs, Stats more) {
        return new Cost(
                elapsedNs + moreNs,
                messages + more.messages(),
                bytes + more.bytes(),
                remoteFaults + more.remoteFaults(),
                multicasts + more.multicasts());
    }

    /** A collective that returns the slowest node's time and the sum of all nodes' traffic. */
    Cost overCluster(Dsm dsm) {
        return new Cost(
                dsm.allReduce(elapsedNs, Reduction.MAX),
                dsm.allReduce(messages, Reduction.SUM),
                dsm.allReduce(bytes, Reduction.SUM),
                dsm.allReduce(remoteFaults, Reduction.SUM),
                dsm.allReduce(multicasts, Reduction.SUM));
    }

    /** Returns the time in seconds, to the microsecond. */
    public double seconds() {
        return Math.round(elapsedNs / 1e3) / 1e6;
    }
}
