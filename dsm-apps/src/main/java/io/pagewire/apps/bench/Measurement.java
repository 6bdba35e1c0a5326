package io.pagewire.apps.bench;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.pagewire.apps.kernel.Cost;
import io.pagewire.apps.kernel.PlainRun;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;

/** The answer of a kernel, and the cost of each run that counts. */
public record Measurement(boolean verified, double result, List<Cost> costs) {
    private static final Gson GSON =
            new GsonBuilder().serializeSpecialFloatingPointValues().create();

    /** Reads what {@link #toJson} wrote. */
    public static Measurement fromJson(String json) {
        return GSON.fromJson(json, Measurement.class);
    }

    /** Returns the form in which a node passes this to its launcher. */
    public String toJson() {
        return GSON.toJson(this);
    }

    /** Returns the run with the median time; of an even number, the slower of the middle two. */
    public Cost median() {
        return costs.stream()
                .sorted(Comparator.comparingLong(Cost::elapsedNs))
                .toList()
                .get(costs.size() / 2);
    }

    /** Returns the gap between the slowest and the fastest run, as a share of the median. */
    double spread() {
        LongSummaryStatistics times = costs.stream().mapToLong(Cost::elapsedNs).summaryStatistics();
        return (double) (times.getMax() - times.getMin()) / median().elapsedNs();
    }

    /** Tells whether this run verified, and found the same answer as the plain Java version. */
    boolean isRightBeside(Measurement plain) {
        return verified && new PlainRun(plain.result, plain.median()).agreesWith(result);
    }
}
