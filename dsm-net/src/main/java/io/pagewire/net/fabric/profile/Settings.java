package io.pagewire.net.fabric.profile;

import java.io.File;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The checked values of a profile's keys, each with the place where it was given. Immutable. */
public final class Settings {
    /** The most nodes of any network. Checking routes takes time in proportion to its square. */
    public static final int NODE_LIMIT = 4096;

    /** The most virtual channels of a link, which are the bits of an int. */
    public static final int VC_LIMIT = Integer.SIZE;

    /** The largest payload of a packet. */
    public static final int PACKET_LIMIT = 1 << 16;

    /** The value that gives a key its default back. */
    private static final String AUTO = "auto";

    private static final Pattern ASSIGNMENT = Pattern.compile("([^=:]+)[=:](.*)", Pattern.DOTALL);

    /** The keys that mean something else, or nothing, on another topology. */
    private static final List<Key> OF_ONE_TOPOLOGY =
            List.of(Key.K, Key.N, Key.NODES_PER_ROUTER, Key.UP_PORTS, Key.DEGREE, Key.CHORD, Key.GRAPH, Key.ROUTING);

    private record Entry(String place, String text, Object value) {}

    private final String source;
    private final Map<Key, Entry> entries = new EnumMap<>(Key.class);
    private final Map<Key, String> changes = new EnumMap<>(Key.class);

    private Settings(String source) {
        this.source = source;
    }

    /** Reads the lines of {@code key = value} in a built-in profile or a file. */
    public static Settings load(String nameOrPath) {
        TextFile file = ProfileFiles.find(nameOrPath);
        Settings settings = new Settings(file.name());
        for (Key key : Key.values()) settings.put(key, AUTO, file.name());
        Map<Key, String> places = new EnumMap<>(Key.class);
        for (TextFile.Line line : file.lines()) {
            Matcher assignment = ASSIGNMENT.matcher(line.text());
            if (!assignment.matches()) throw line.error("expected KEY = VALUE, not " + TextFile.quote(line.text()));
            Key key = key(assignment.group(1), line.place());
            String earlier = places.put(key, line.place());
            if (earlier != null) throw line.error(key + " was already set at " + earlier);
            settings.put(key, assignment.group(2), line.place());
        }
        Entry graph = settings.entries.get(Key.GRAPH);
        if (graph != null && !new File(graph.text()).isAbsolute()) {
            File beside = new File(new File(file.name()).getParentFile(), graph.text());
            settings.put(Key.GRAPH, beside.getPath(), graph.place());
        }
        return settings;
    }

    /** These settings with some values replaced. Another topology does not inherit this one's shape or routing. */
    public Settings with(Map<String, String> overrides) {
        Map<Key, String> given = new EnumMap<>(Key.class);
        overrides.forEach((name, text) -> given.put(key(name, "override"), text));
        Settings changed = new Settings(source);
        changed.entries.putAll(entries);
        changed.changes.putAll(changes);
        given.forEach((key, text) -> changed.changes.put(key, key + "=" + text.strip()));
        given.forEach((key, text) -> changed.put(key, text, "override"));
        if (has(Key.TOPOLOGY)
                && !changed.hasValue(Key.TOPOLOGY, entry(Key.TOPOLOGY).value())) {
            for (Key key : OF_ONE_TOPOLOGY) {
                if (!given.containsKey(key)) changed.put(key, AUTO, source);
            }
        }
        return changed;
    }

    private boolean hasValue(Key key, Object value) {
        return has(key) && entry(key).value().equals(value);
    }

    /** The values that were replaced since loading, each as {@code key=value}. */
    public List<String> changes() {
        return List.copyOf(changes.values());
    }

    private static Key key(String name, String place) {
        try {
            return Key.spelled(Key.class, name);
        } catch (ProfileException e) {
            throw new ProfileException(
                    place + ": unknown key " + TextFile.quote(name.strip()) + "; it " + e.getMessage(), e);
        }
    }

    private void put(Key key, String written, String place) {
        String given = written.strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
        String text = given.equalsIgnoreCase(AUTO) ? key.fallback() : given;
        if (text == null) {
            entries.remove(key);
            return;
        }
        try {
            entries.put(key, new Entry(place, text, key.parse(text)));
        } catch (ProfileException e) {
            throw new ProfileException(place + ": " + key + " " + e.getMessage() + ", not " + TextFile.quote(text), e);
        }
    }

    /** The built-in name or the path that these were loaded from. */
    public String source() {
        return source;
    }

    /** Whether the key has a value, its own or a default. */
    public boolean has(Key key) {
        return entries.containsKey(key);
    }

    public int whole(Key key) {
        return (Integer) entry(key).value();
    }

    public int whole(Key key, int otherwise) {
        return has(key) ? whole(key) : otherwise;
    }

    /** A time in picoseconds, a bandwidth in bytes a second, a clock in megahertz, or a probability. */
    public double number(Key key) {
        return (Double) entry(key).value();
    }

    public long picoseconds(Key key) {
        return Math.round(number(key));
    }

    public boolean flag(Key key) {
        return (Boolean) entry(key).value();
    }

    public <E extends Enum<E>> E choice(Key key, Class<E> type) {
        return type.cast(entry(key).value());
    }

    /** The value as it was written. */
    public String text(Key key) {
        return entry(key).text();
    }

    /** The refusal of a value that does not go with the others. */
    public ProfileException error(Key key, String cause) {
        Entry entry = entries.get(key);
        return new ProfileException(
                entry == null
                        ? source + ": " + key + " " + cause
                        : entry.place() + ": " + key + " = " + entry.text() + " " + cause);
    }

    private Entry entry(Key key) {
        Entry entry = entries.get(key);
        if (entry == null) throw error(key, "is missing");
        return entry;
    }
}
