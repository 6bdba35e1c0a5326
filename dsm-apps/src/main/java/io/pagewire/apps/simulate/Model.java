package io.pagewire.apps.simulate;

import io.pagewire.apps.meter.MeteredCode;
import io.pagewire.net.fabric.Profile;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** All that decides a modelled time, beside the program and the number of its nodes. */
public record Model(Profile profile, Compute compute, long seed) {
    /** Returns the fields by which a report says how it was modelled. */
    public Map<String, Object> fields(int nodes) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("modelled", true);
        fields.put("fabric", profile.label());
        if (nodes > profile.machineNodes()) fields.put("scaledUpFromNodes", profile.machineNodes());
        fields.put("compute", compute.toString());
        fields.put("seed", seed);
        return fields;
    }

    /** Says the same in words. */
    public String describe(int nodes) {
        String scaled = nodes > profile.machineNodes() ? ", scaled up from " + profile.machineNodes() + " nodes" : "";
        return "modelled on " + profile.label() + scaled + "; compute: " + compute;
    }

    boolean isMeasured() {
        return compute.mode() == Compute.Mode.MEASURED;
    }

    /** Returns what rewritten code must do for this model, with some more. */
    Set<MeteredCode.Extra> extras(MeteredCode.Extra... more) {
        Set<MeteredCode.Extra> extras = EnumSet.noneOf(MeteredCode.Extra.class);
        extras.addAll(Set.of(more));
        if (!isMeasured()) extras.add(MeteredCode.Extra.COUNT);
        return extras;
    }
}
