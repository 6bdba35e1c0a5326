package io.pagewire.apps.kernel;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A kernel's answer.
 *
 * @param verified whether an independent check agreed
 * @param result the answer as one number
 * @param details further fields of the report, in order: numbers, strings, booleans or lists of them
 */
public record Outcome(boolean verified, Number result, Map<String, Object> details) {
    public Outcome(boolean verified, Number result) {
        this(verified, result, Map.of());
    }

    /** Returns this outcome with one more detail, whose name is in camel case. */
    public Outcome with(String name, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(details);
        more.put(name, value);
        return new Outcome(verified, result, more);
    }
}
