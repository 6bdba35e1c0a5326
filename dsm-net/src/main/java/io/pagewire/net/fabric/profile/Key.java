package io.pagewire.net.fabric.profile;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a profile can say: each key with the values that it takes and its default, if it has one. */
public enum Key {
    DESCRIPTION(Values.TEXT, ""),
    NODES(Values.nodes(), "64"),
    MAX_NODES(Values.nodes(), String.valueOf(Settings.NODE_LIMIT)),
    PROCESSORS_PER_NODE(Values.whole(1, 1024), "1"),
    PROCESSOR_CLOCK(Values.CLOCK, "1 GHz"),

    TOPOLOGY(Values.oneOf(TopologyKind.class), null),
    K(Values.whole(2, Settings.NODE_LIMIT), null),
    N(Values.whole(1, 12), null),
    NODES_PER_ROUTER(Values.whole(1, 64), null),
    UP_PORTS(Values.whole(1, 64), null),
    DEGREE(Values.whole(3, 4), null),
    CHORD(Values.whole(2, Settings.NODE_LIMIT), null),
    GRAPH(Values.TEXT, null),

    ROUTING(Values.oneOf(RoutingKind.class), null),
    SWITCHING(Values.oneOf(Switching.class), "wormhole"),
    VCS(Values.whole(1, Settings.VC_LIMIT), "4"),
    FLITS_PER_VC(Values.whole(1, 1 << 24), "8"),
    VC_REUSE(Values.oneOf(VcReuse.class), null),
    REPLY_CHANNELS(Values.FLAG, "no"),
    AGE_PRIORITY(Values.FLAG, "no"),
    MULTICAST(Values.FLAG, "no"),

    LINK_BANDWIDTH(Values.BANDWIDTH, null),
    ROUTER_BANDWIDTH(Values.BANDWIDTH, null),
    ROUTER_DELAY(Values.TIME, "0"),
    ROUTER_CYCLE(Values.TIME, "0"),
    LINK_DELAY(Values.TIME, "0"),
    NODE_LINK_DELAY(Values.TIME, null),
    CREDIT_DELAY(Values.TIME, null),
    BIT_ERROR_RATE(Values.PROBABILITY, "0"),

    FLIT_BYTES(Values.whole(1, 1 << 17), "16"),
    PACKET_BYTES(Values.whole(1, Settings.PACKET_LIMIT), "128"),
    MIN_PACKET_BYTES(Values.whole(0, Settings.PACKET_LIMIT), "0"),
    HEADER_BYTES(Values.whole(0, 1 << 10), "0"),
    DATAGRAM_HEADER_BYTES(Values.whole(0, 1 << 10), "0"),
    MAX_DATAGRAM_BYTES(Values.whole(512, 65_488), "8192"),

    INTERFACE_DELAY(Values.TIME, "0"),
    GAP(Values.TIME, "0"),
    GAP_PER_BYTE(Values.TIME_PER_BYTE, "0"),
    SEND_OVERHEAD(Values.TIME, "0"),
    RECEIVE_OVERHEAD(Values.TIME, "0"),
    OVERHEAD_PER_BYTE(Values.TIME_PER_BYTE, "0"),
    INTERRUPT_OVERHEAD(Values.TIME, "0");

    @SuppressWarnings("ImmutableEnumChecker") // Each is a function without state.
    private final Values values;

    private final @Nullable String fallback;

    Key(Values values, @Nullable String fallback) {
        this.values = values;
        this.fallback = fallback;
    }

    Object parse(String text) {
        return values.parse(text);
    }

    @Nullable
    String fallback() {
        return fallback;
    }

    /** How a key, or a value that is one of a list, is written: {@code flits-per-vc}. */
    public static String spelling(Enum<?> constant) {
        return normal(constant.name());
    }

    /** The constant that a user's word spells, or a {@link ProfileException} that says what it must be. */
    public static <E extends Enum<E>> E spelled(Class<E> type, String word) {
        for (E constant : type.getEnumConstants()) {
            if (spelling(constant).equals(normal(word))) return constant;
        }
        throw new ProfileException("must be one of "
                + Arrays.stream(type.getEnumConstants()).map(Key::spelling).collect(Collectors.joining(", ")));
    }

    static String normal(String word) {
        return word.strip().toLowerCase(Locale.ROOT).replaceAll("[_\\s]+", "-");
    }

    @Override
    public String toString() {
        return spelling(this);
    }
}
