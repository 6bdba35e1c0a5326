package io.pagewire.net.fabric.live;

import io.pagewire.net.fabric.Profile;
import java.util.ArrayList;
import java.util.List;

/**
 * The faults that a router injects. Each is a chance from 0 to 1, drawn for every receiver of every datagram.
 *
 * @param loss that it is lost
 * @param duplication that it arrives twice
 * @param reordering that it lags, so that later ones can overtake it
 * @param seed decides the draws, and the model's own
 */
public record Impairments(double loss, double duplication, double reordering, long seed) {
    public static final Impairments NONE = new Impairments(0, 0, 0, 1);

    /** Names a machine that has these faults. */
    public String label(Profile profile) {
        List<String> faults = new ArrayList<>();
        if (loss > 0) faults.add("loss=" + loss);
        if (duplication > 0) faults.add("duplication=" + duplication);
        if (reordering > 0) faults.add("reordering=" + reordering);
        return profile.label(faults.toArray(String[]::new));
    }
}
