package io.pagewire.net.fabric.topology;

import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.profile.TextFile;
import io.pagewire.net.fabric.profile.TextFile.Line;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a graph. Words are separated by spaces, commas or semicolons, and any {@code #} starts a comment.
 *
 * <pre>
 * a b            # a two-way link; also a -- b
 * a -&gt; c         # a one-way link
 * nodes a b      # the routers with nodes, in order; all of them if there is no such line
 * route a b c    # at a, packets for b leave for c
 * </pre>
 */
final class GraphReader {
    private static final Pattern WORD = Pattern.compile("->|--|(?:(?!->|--)[^\\s,;\"])+");
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=[0-9]+$)");
    private static final Set<Set<String>> HEADINGS = Set.of(Set.of("from", "to"), Set.of("source", "target"));

    private final Map<String, Set<String>> links = new LinkedHashMap<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<Line> nodeLines = new ArrayList<>();
    private final List<Line> routeLines = new ArrayList<>();

    private GraphReader() {}

    static Graph read(TextFile file) {
        GraphReader reader = new GraphReader();
        file.lines().forEach(reader::take);
        if (reader.links.isEmpty()) throw new ProfileException(file.name() + ": has no links");
        return reader.graph(file.name());
    }

    private static List<String> words(Line line) {
        return WORD.matcher(line.text().split("#", 2)[0])
                .results()
                .map(word -> LEADING_ZEROS.matcher(word.group()).replaceFirst(""))
                .toList();
    }

    private void take(Line line) {
        List<String> words = words(line);
        List<String> lower =
                words.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList();
        if (words.isEmpty() || (links.isEmpty() && HEADINGS.contains(Set.copyOf(lower)))) return;
        if (lower.get(0).equals("nodes")) {
            nodeLines.add(line);
        } else if (lower.get(0).equals("route")) {
            routeLines.add(line);
        } else if (words.size() == 2 || (words.size() == 3 && isArrow(words.get(1)))) {
            String from = words.get(0);
            String to = words.get(words.size() - 1);
            if (from.equals(to) || isArrow(from) || isArrow(to)) throw line.error("a link needs two different routers");
            linksOf(from, line).add(to);
            Set<String> back = linksOf(to, line);
            if (!words.get(1).equals("->")) back.add(from);
        } else {
            throw line.error("expected 'A B', 'A -> B', 'nodes A B ...' or 'route AT TO NEXT', not "
                    + TextFile.quote(line.text()));
        }
    }

    private static boolean isNumber(String word) {
        return NUMBER.matcher(word).matches();
    }

    private static boolean isArrow(String word) {
        return word.equals("->") || word.equals("--");
    }

    private Set<String> linksOf(String router, Line line) {
        // A stray word among numbers would otherwise become a router.
        String first = links.isEmpty() ? router : links.keySet().iterator().next();
        if (isNumber(router) != isNumber(first)) {
            throw line.error("routers must all have numbers or all have names, unlike " + TextFile.quote(first)
                    + " and " + TextFile.quote(router));
        }
        Set<String> next = links.computeIfAbsent(router, name -> new LinkedHashSet<>());
        if (links.size() > Settings.NODE_LIMIT) throw line.error("more than " + Settings.NODE_LIMIT + " routers");
        return next;
    }

    private Graph graph(String file) {
        List<String> names = new ArrayList<>(links.keySet());
        if (isNumber(names.get(0))) names.sort(Comparator.comparingInt(Integer::parseInt));
        for (String name : names) numbers.put(name, numbers.size());
        int[][] next = names.stream()
                .map(name -> links.getOrDefault(name, Set.of()))
                .map(to -> to.stream().mapToInt(numbers::get).sorted().toArray())
                .toArray(int[][]::new);
        int[] withNodes = nodeLines.isEmpty()
                ? IntStream.range(0, names.size()).toArray()
                : nodeLines.stream().flatMapToInt(this::routers).toArray();
        if (withNodes.length == 0) throw nodeLines.get(0).error("'nodes' needs the routers that have nodes");
        return new Graph(file, names, next, withNodes, routes(next, withNodes));
    }

    private List<Graph.Route> routes(int[][] next, int[] withNodes) {
        BitSet hasNodes = new BitSet();
        IntStream.of(withNodes).forEach(hasNodes::set);
        Map<List<Integer>, Graph.Route> routes = new LinkedHashMap<>();
        for (Line line : routeLines) {
            Graph.Route route = route(line, next);
            if (route.at() == route.to()) throw line.error("the route starts at its own destination");
            if (!hasNodes.get(route.to())) throw line.error("the route's destination has no node");
            Graph.Route earlier = routes.put(List.of(route.at(), route.to()), route);
            if (earlier != null) throw line.error("the route was already given at " + earlier.place());
        }
        return List.copyOf(routes.values());
    }

    private Graph.Route route(Line line, int[][] next) {
        int[] named = routers(line).toArray();
        if (named.length != 3) throw line.error("expected 'route AT TO NEXT'");
        if (IntStream.of(next[named[0]]).noneMatch(router -> router == named[2])) {
            throw line.error("the route takes a link that the graph does not have");
        }
        return new Graph.Route(line.place(), named[0], named[1], named[2]);
    }

    /** The routers that a line names after its keyword. */
    private IntStream routers(Line line) {
        return words(line).stream().skip(1).mapToInt(name -> {
            Integer number = numbers.get(name);
            if (number == null) throw line.error("router " + TextFile.quote(name) + " has no links");
            return number;
        });
    }
}
