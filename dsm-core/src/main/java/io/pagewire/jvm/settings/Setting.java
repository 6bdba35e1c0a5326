package io.pagewire.jvm.settings;

import io.pagewire.Adaptation;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.net.udp.UdpOptions;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The one definition of a setting: its variable, its system property, and how its text is read. */
public final class Setting<T> {
    private static final String A_DURATION = "a time with its unit, such as 500ms, 5s, 2m or 1h";
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(ms|s|m|h)");

    /** Not a URI's authority, which allows no underscore in a name. Compose puts them there. */
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(?:\\[(\\p{XDigit}*:[\\p{XDigit}:.]+(?:%[\\w.-]+)?)]|([\\w.-]{0,254}))(?::(\\d{1,5}))?");

    private static final Pattern SIZE = Pattern.compile("(\\d{1,18}(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?");

    public static final Setting<Integer> NODES = new Setting<>(
            "nodes", "a number from 1 to " + DsmConfig.MAX_NODES, text -> integer(text, 1, DsmConfig.MAX_NODES));
    public static final Setting<Integer> RANK =
            new Setting<>("rank", "a number from 0", text -> integer(text, 0, Integer.MAX_VALUE));
    public static final Setting<InetSocketAddress> COORDINATOR =
            new Setting<>("coordinator", "a host and port, such as 127.0.0.1:7400 or [::1]:7400", Setting::address);
    public static final Setting<InetSocketAddress> FABRIC =
            new Setting<>("fabric", "a host and port, such as 127.0.0.1:7500", Setting::address);
    public static final Setting<InetSocketAddress> BIND = new Setting<>(
            "bind",
            "an address or interface, a port, or both, such as eth1, :7401 or [fd00::5]:7401",
            Setting::binding);
    public static final Setting<String> JOB = new Setting<>("job", "a name", text -> text);
    public static final Setting<DsmConfig.Launcher> LAUNCHER = new Setting<>(
            "launcher",
            "open-mpi, mpich, slurm, torchrun, kubernetes or none",
            text -> DsmConfig.Launcher.valueOf(constantName(text)));
    public static final Setting<Duration> JOIN_TIMEOUT = new Setting<>("join.timeout", A_DURATION, Setting::duration);
    public static final Setting<Duration> FAILURE_TIMEOUT =
            new Setting<>("failure.timeout", A_DURATION, Setting::duration);
    public static final Setting<DsmConfig.Io> IO =
            new Setting<>("io", "auto, epoll or nio", text -> DsmConfig.Io.valueOf(text.toUpperCase(Locale.ROOT)));

    public static final Setting<Integer> MTU = new Setting<>(
            "mtu",
            "a number of bytes from " + UdpOptions.MIN_MTU + " to " + UdpOptions.MAX_MTU,
            text -> integer(text, UdpOptions.MIN_MTU, UdpOptions.MAX_MTU));
    public static final Setting<Integer> RECEIVE_BUFFER = new Setting<>(
            "receive.buffer", "a size from 16k to 512m, such as 208k", text -> (int) size(text, 16 << 10, 512 << 20));

    public static final int DEFAULT_MTU = UdpOptions.MAX_MTU;
    public static final int DEFAULT_RECEIVE_BUFFER_BYTES = UdpOptions.DEFAULT.receiveBufferBytes();

    public static final Setting<Long> MEMORY = new Setting<>(
            "memory", "a size of at least 1m, such as 256m or 1.5g", text -> size(text, 1 << 20, Long.MAX_VALUE));
    public static final Setting<Set<Adaptation>> DISABLE = new Setting<>(
            "disable",
            "a list out of migration, push, inline, fetch-ahead, lock-ahead, tree and multicast",
            Setting::adaptations);

    public static final Setting<String> SECRET = new Setting<>("secret", "a text", text -> text);
    public static final Setting<String> SECRET_FILE = new Setting<>("secret.file", "a file's name", text -> text);

    public static final List<Setting<?>> ALL = List.of(
            NODES,
            RANK,
            COORDINATOR,
            FABRIC,
            BIND,
            JOB,
            LAUNCHER,
            JOIN_TIMEOUT,
            FAILURE_TIMEOUT,
            IO,
            MTU,
            RECEIVE_BUFFER,
            MEMORY,
            DISABLE,
            SECRET,
            SECRET_FILE);

    private final String property;
    private final String variable;
    private final String expected;
    private final Function<String, T> parser;

    private Setting(String key, String expected, Function<String, T> parser) {
        this.property = "dsm." + key;
        this.variable = property.toUpperCase(Locale.ROOT).replace('.', '_');
        this.expected = expected;
        this.parser = parser;
    }

    /** Returns this setting's text. A blank one counts as unset, as Compose and shells make them. */
    public Optional<String> find(Map<String, String> variables, Properties properties) {
        return Optional.ofNullable(properties.getProperty(property, variables.get(variable)))
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }

    public Optional<T> read(Map<Setting<?>, String> texts) {
        return Optional.ofNullable(texts.get(this)).map(text -> parse(variable, text));
    }

    /** Reads a text that stands for this setting, and names its source if it is wrong. */
    public T parse(String source, String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw wrong(source + " is \"" + text + "\", but must be " + expected);
        }
    }

    /** Returns the failure for settings that cannot work. */
    public static DsmException wrong(String message) {
        return new DsmException(Reason.SETTINGS, DsmException.NO_RANK, message);
    }

    @Override
    public String toString() {
        return variable;
    }

    private static int integer(String text, int min, int max) {
        int value = Integer.parseInt(text);
        require(value >= min && value <= max);
        return value;
    }

    private static InetSocketAddress address(String text) {
        InetSocketAddress address = binding(text);
        require(!address.getHostString().isEmpty() && address.getPort() > 0);
        return address;
    }

    /** A host that is left out is empty, and a port 0. */
    private static InetSocketAddress binding(String text) {
        Matcher matcher = HOST_AND_PORT.matcher(text);
        require(matcher.matches());
        int port = matcher.group(3) == null ? 0 : Integer.parseInt(matcher.group(3));
        return InetSocketAddress.createUnresolved(matcher.group(matcher.group(1) != null ? 1 : 2), port);
    }

    private static Duration duration(String text) {
        Matcher matcher = DURATION.matcher(text);
        require(matcher.matches());
        long unitMs = switch (matcher.group(2)) {
            case "ms" -> 1;
            case "s" -> 1_000;
            case "m" -> 60_000;
            default -> 3_600_000;
        };
        Duration duration = Duration.ofMillis(Math.round(Double.parseDouble(matcher.group(1)) * unitMs));
        require(!duration.isZero() && duration.toDays() <= 36_500);
        return duration;
    }

    /** Units are powers of 1,024, as for Java's and Docker's own options. */
    private static long size(String text, long min, long max) {
        Matcher matcher = SIZE.matcher(text.toLowerCase(Locale.ROOT));
        require(matcher.matches());
        int unitShift = matcher.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(matcher.group(2)));
        long bytes = (long) Math.scalb(Double.parseDouble(matcher.group(1)), unitShift);
        require(bytes >= min && bytes <= max);
        return bytes;
    }

    private static Set<Adaptation> adaptations(String text) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(constantName(text))
                .filter(name -> !name.isEmpty())
                .map(Adaptation::valueOf)
                .collect(Collectors.toUnmodifiableSet());
    }

    private static String constantName(String text) {
        return text.toUpperCase(Locale.ROOT).replace('-', '_');
    }

    private static void require(boolean valid) {
        if (!valid) throw new IllegalArgumentException();
    }
}
