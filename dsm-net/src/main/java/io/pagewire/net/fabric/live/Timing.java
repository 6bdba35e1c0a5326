package io.pagewire.net.fabric.live;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The timing that a run was meant to have, and how well it was kept.
 *
 * @param slowdown how many times as long as on the modelled hardware every delay was made
 */
public record Timing(String profile, int slowdown, Lateness lateness) {
    /** A node, which may be on a live fabric. */
    public interface Source {
        /** Returns the timing of what has reached this node since it joined. */
        Optional<Timing> fabricTiming();
    }

    public Timing with(Lateness other) {
        return new Timing(profile, slowdown, other);
    }

    /** Returns the fields of a report on a phase of so many real seconds. An unkept timing yields no modelled time. */
    public Map<String, Object> fields(double seconds) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("fabric", profile);
        fields.put("slowdown", slowdown);
        fields.put("timingKept", lateness.isKept());
        if (lateness.isKept()) fields.put("modelledSeconds", Math.round(seconds * 1e9 / slowdown) / 1e9);
        fields.put("latenessMicros", Math.round(lateness.meanMicros() * 10) / 10.0);
        fields.put("latenessPercent", Math.round(lateness.meanExcess() * 1000) / 10.0);
        fields.put("fabricDrops", lateness.drops());
        fields.put("timing", meaning());
        return fields;
    }

    /** Says in a sentence what a time that was measured in the run means. */
    public String meaning() {
        if (!lateness.isKept()) {
            return "NOT KEPT, so seconds are real time on this host and no figure for " + profile
                    + "; try a larger --slowdown, a longer run or an idle host";
        }
        if (slowdown == 1) {
            return "kept; seconds are real time on " + profile + ", with the share of this host that each node got";
        }
        return "kept; seconds are real time, with " + profile + " slowed " + slowdown + " times; divided by " + slowdown
                + " they model it at full speed with processors " + slowdown
                + " times as fast as a node's share of this host";
    }

    /** Gives the measured lateness in words. */
    public String describeLateness() {
        return String.format(
                Locale.ROOT,
                "%,d datagrams were on average %,.1f us late, %,.1f%% of their modelled time, and %,d were dropped",
                lateness.datagrams(),
                lateness.meanMicros(),
                100 * lateness.meanExcess(),
                lateness.drops());
    }
}
