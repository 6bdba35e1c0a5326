package io.pagewire.apps.launch;

import io.pagewire.apps.kernel.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the JVM and its options for the nodes. */
public final class NodeJvm {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final List<String> DEFAULTS = List.of(
            // The counters' file would outlive a node that is killed.
            "-XX:-UsePerfData",
            // Only a limit: rank 0 often holds a whole problem, to read or to verify it.
            "-XX:MaxRAMPercentage=50");

    private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");
    private static final Pattern AGENT = Pattern.compile("-(agentlib|agentpath|javaagent):");

    private NodeJvm() {}

    /** Returns the start of a node's command. The user's options come last, and so win. */
    public static List<String> command(List<String> userOptions, Map<String, String> variables) {
        List<String> command = new ArrayList<>();
        command.add(JAVA);
        command.addAll(DEFAULTS);
        // It starts fastest and has no threads to compete with other nodes. But a JVM refuses two collectors.
        if (!choosesCollector(userOptions, variables)) command.add("-XX:+UseSerialGC");
        command.addAll(classArchive());
        command.addAll(NodeSettings.inherited(System.getProperties()));
        command.addAll(userOptions);
        return command;
    }

    /** The {@code dsm} script makes this archive. A JVM whose options do not fit it should do without, in silence. */
    private static List<String> classArchive() {
        String archive = System.getProperty("pagewire.class.archive");
        return archive == null ? List.of() : List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:cds*=off");
    }

    private static boolean choosesCollector(List<String> userOptions, Map<String, String> variables) {
        Stream<String> implicit = Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .map(name -> variables.getOrDefault(name, ""));
        return Stream.concat(userOptions.stream(), implicit).anyMatch(COLLECTOR.asPredicate());
    }

    /** Tries the user's options on one JVM, so that a bad one is reported once and not by every node. */
    static void check(List<String> userOptions) throws IOException, InterruptedException {
        // An agent would start its work, and a debugger's would wait.
        List<String> tried =
                userOptions.stream().filter(AGENT.asPredicate().negate()).toList();
        if (tried.isEmpty()) return;
        List<String> command = command(tried, System.getenv());
        command.add("-version");
        Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(java.getInputStream().readAllBytes(), Charset.defaultCharset());
        if (java.waitFor() != 0) {
            throw new BadInputException("java refuses " + String.join(" ", tried) + "\n" + output.strip());
        }
    }
}
