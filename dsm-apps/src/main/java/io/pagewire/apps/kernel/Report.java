package io.pagewire.apps.kernel;

import com.google.gson.GsonBuilder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What one run of a kernel found, and what it cost the whole cluster.
 *
 * @param model the fields that say how the time was modelled, if it was
 */
public record Report(String kernel, int nodes, int threads, Outcome outcome, Cost cost, Map<String, Object> model) {
    public Report(String kernel, int nodes, int threads, Outcome outcome, Cost cost) {
        this(kernel, nodes, threads, outcome, cost, Map.of());
    }

    /** Returns this report, marked as modelled. */
    public Report modelled(Map<String, Object> how) {
        return new Report(kernel, nodes, threads, outcome, cost, how);
    }

    /** Returns one JSON object, on one line. */
    public String toJson() {
        Map<String, Object> fields = fields();
        // JSON has no NaN or infinity, and a run that went wrong must still be readable.
        fields.replaceAll((name, value) ->
                value instanceof Number number && !Double.isFinite(number.doubleValue()) ? null : value);
        return new GsonBuilder().serializeNulls().disableHtmlEscaping().create().toJson(fields);
    }

    /** Returns the same fields as {@link #toJson}, one on each line. */
    public String toText() {
        Map<String, Object> fields = fields();
        int width = fields.keySet().stream().mapToInt(String::length).max().orElseThrow();
        return fields.entrySet().stream()
                .map(field -> String.format("%-" + width + "s  %s", field.getKey(), field.getValue()))
                .collect(Collectors.joining(System.lineSeparator()));
    }

    private Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("kernel", kernel);
        fields.put("nodes", nodes);
        fields.put("threads", threads);
        fields.put("verified", outcome.verified());
        fields.put("result", outcome.result());
        fields.putAll(outcome.details());
        fields.put("seconds", cost.seconds());
        fields.put("messages", cost.messages());
        fields.put("bytes", cost.bytes());
        fields.put("remoteFaults", cost.remoteFaults());
        fields.put("multicasts", cost.multicasts());
        fields.putAll(model);
        return fields;
    }
}
