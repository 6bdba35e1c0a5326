package io.pagewire.net.fabric.profile;

import java.util.List;

/** The values that a key takes. Times become picoseconds, bandwidths bytes a second, and clocks megahertz. */
@FunctionalInterface
interface Values {
    Values TEXT = text -> text;
    Values TIME = text -> Quantity.TIME.parse(text, 0, 10e12, "from 0 to 10 s");
    Values TIME_PER_BYTE = text -> Quantity.TIME.parse(text, 0, 1e9, "from 0 to 1 ms");
    Values BANDWIDTH = text -> Quantity.BANDWIDTH.parse(text, 1e3, 1e12, "from 1 kB/s to 1 TB/s");
    Values CLOCK = text -> Quantity.CLOCK.parse(text, 1, 1e5, "from 1 MHz to 100 GHz");
    Values PROBABILITY = text -> Quantity.PLAIN.parse(text, 0, 1, "from 0 to 1");
    Values FLAG = text -> {
        if (List.of("yes", "true", "on").contains(Key.normal(text))) return true;
        if (List.of("no", "false", "off").contains(Key.normal(text))) return false;
        throw new ProfileException("must be yes or no");
    };

    /** The value of a text, or a {@link ProfileException} with the cause alone. */
    Object parse(String text);

    static Values nodes() {
        return whole(1, Settings.NODE_LIMIT);
    }

    static Values whole(int least, int most) {
        return text -> {
            long value = text.matches("\\+?[0-9]{1,18}") ? Long.parseLong(text) : -1;
            if (value < least || value > most) {
                throw new ProfileException("must be a whole number from " + least + " to " + most);
            }
            return (int) value;
        };
    }

    static <E extends Enum<E>> Values oneOf(Class<E> type) {
        return text -> Key.spelled(type, text);
    }
}
