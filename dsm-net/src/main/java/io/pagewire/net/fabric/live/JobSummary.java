package io.pagewire.net.fabric.live;

import java.util.List;

/**
 * What a router knows of a job that has ended.
 *
 * @param timing with the lateness that the nodes last reported
 * @param ending how the job ended, in words
 */
public record JobSummary(int nodes, Timing timing, RouterCounts counts, String ending) {
    /** Returns the summary as a few lines for a person. */
    public List<String> lines() {
        return List.of(
                timing.profile() + ", " + nodes + (nodes == 1 ? " node" : " nodes") + ", slowdown " + timing.slowdown()
                        + ": " + ending,
                "timing " + timing.meaning(),
                timing.describeLateness(),
                traffic());
    }

    /** Returns the last of those lines. */
    public String traffic() {
        return "the router " + counts;
    }
}
