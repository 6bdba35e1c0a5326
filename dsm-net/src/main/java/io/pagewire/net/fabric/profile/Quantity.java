package io.pagewire.net.fabric.profile;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A kind of number with a unit, such as {@code 41 ns}. */
final class Quantity {
    static final Quantity PLAIN = new Quantity("a number such as 1e-9", Map.of("", 1.0), false);
    static final Quantity TIME = new Quantity(
            "a time such as 41 ns (ps, ns, us, ms or s)",
            // Both the micro sign and the Greek letter.
            Map.of("ps", 1.0, "ns", 1e3, "us", 1e6, "µs", 1e6, "μs", 1e6, "ms", 1e9, "s", 1e12),
            false);
    static final Quantity CLOCK =
            new Quantity("a clock such as 40 MHz (MHz or GHz)", Map.of("mhz", 1.0, "ghz", 1e3), false);
    static final Quantity BANDWIDTH =
            new Quantity("a bandwidth such as 780 MB/s or 100 Mb/s (B for bytes, b for bits)", bandwidths(), true);

    private static final Pattern FORM = Pattern.compile("([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*(.*)");

    private final String example;
    private final Map<String, Double> units;
    private final boolean caseMatters;

    private Quantity(String example, Map<String, Double> units, boolean caseMatters) {
        this.example = example;
        this.units = units;
        this.caseMatters = caseMatters;
    }

    private static Map<String, Double> bandwidths() {
        Map<String, Double> units = new HashMap<>();
        Map.of("", 1.0, "k", 1e3, "K", 1e3, "M", 1e6, "G", 1e9, "T", 1e12).forEach((prefix, factor) -> {
            units.put(prefix + "B/s", factor);
            for (String bits : new String[] {"b/s", "bit/s", "bps"}) units.put(prefix + bits, factor / Byte.SIZE);
        });
        return units;
    }

    double parse(String text, double least, double most, String range) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) throw new ProfileException("must be " + example);
        double number = Double.parseDouble(form.group(1));
        String unit = caseMatters ? form.group(2) : form.group(2).toLowerCase(Locale.ROOT);
        if (unit.startsWith(",")) throw new ProfileException("must have a point for decimals, and no commas");
        Double factor = number == 0 && unit.isEmpty() ? Double.valueOf(1) : units.get(unit);
        if (factor == null) throw new ProfileException("must be " + example);
        double value = number * factor;
        if (value < least || value > most) throw new ProfileException("must be " + range);
        return value;
    }
}
