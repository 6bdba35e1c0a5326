package io.pagewire;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** Keeps the generated end of {@code jvm.options} in step with the code. {@code -Dupdate} writes it anew. */
class InliningLimitsTest {
    private static final Path FILE = Path.of("src/main/resources/io/pagewire/jvm.options");
    private static final String OPTION = "-XX:CompileCommand=dontinline,";
    private static final List<String> PROTOCOL = List.of(
            "net.udp",
            "net.reliable",
            "net.drive",
            "net.secure",
            "barrier",
            "coherence",
            "lock",
            "membership",
            "node",
            "wire");

    /** What would otherwise be copied into every method of the program that opens a span or makes a bulk copy. */
    private static final List<String> ENTRIES = List.of(
            "array.PagedArray::copy", "array.PagedArray::fillBits", "array.PagedArray::pin", "memory.Pins::remove");

    /** HotSpot inlines a method up to this size anywhere, and a larger one wherever it has been called often. */
    private static final int SMALL_BYTECODES = 35;

    /** Below this size, a method with one caller is worth its copy: the calls make up a tenth of a barrier. */
    private static final int MIDDLING_BYTECODES = 70;

    /** Every call of the API ends by asking this of each layer in turn. */
    private static final String ALWAYS_INLINED = "::hasWork";

    /** A stale list costs only warm-up time, so it may lag a little. */
    private static final double MAX_STALE_SHARE = 0.1;

    private static final Pattern TYPE = Pattern.compile("(?:\\w+ )*(?:class|interface) ([\\w.$]+)");
    private static final Pattern INSTRUCTION = Pattern.compile(" +(\\d+): (?!default)[a-z]");

    private static final Pattern CALL = Pattern.compile("// (?:Interface)?Method (?:([\\w/$]+)\\.)?(\\w+):");

    @Test
    void namesTheProtocolsLargerMethods() throws IOException {
        Set<String> wanted = wantedOptions();
        List<String> lines = Files.readAllLines(FILE);
        if (System.getProperty("update") != null) {
            lines.removeIf(line -> line.startsWith(OPTION));
            lines.addAll(wanted);
            Files.write(FILE, lines);
        }

        List<String> listed =
                lines.stream().filter(line -> line.startsWith(OPTION)).toList();
        long matching = listed.stream().filter(wanted::contains).count();
        assertThat(wanted).contains(OPTION + "io.pagewire.net.udp.UdpHost::poll");
        assertThat((double) wanted.size() + listed.size() - 2 * matching)
                .as("missing and stale lines; run this test with -Dupdate")
                .isLessThan(MAX_STALE_SHARE * wanted.size());
    }

    private static Set<String> wantedOptions() {
        Set<String> options = new TreeSet<>();
        for (String entry : ENTRIES) options.add(OPTION + "io.pagewire." + entry);
        Map<String, Integer> sizes = new HashMap<>();
        Map<String, Integer> calls = new HashMap<>();
        String type = "";
        String method = "";
        for (String line : disassembly().lines().toList()) {
            Matcher matcher;
            if ((matcher = TYPE.matcher(line)).lookingAt()) {
                type = matcher.group(1);
            } else if (line.matches(" {2}\\S.*")) {
                method = line.replaceFirst("\\(.*", "").replaceFirst(".* ", "");
            } else if ((matcher = INSTRUCTION.matcher(line)).lookingAt() && method.matches("\\w+")) {
                sizes.merge(type + "::" + method, Integer.parseInt(matcher.group(1)), Math::max);
            }
            if ((matcher = CALL.matcher(line)).find()) {
                String owner = Objects.requireNonNullElse(matcher.group(1), type);
                calls.merge(owner.replace('/', '.') + "::" + matcher.group(2), 1, Integer::sum);
            }
        }
        sizes.forEach((name, size) -> {
            int limit = calls.getOrDefault(name, 0) == 1 ? MIDDLING_BYTECODES : SMALL_BYTECODES;
            if (size >= limit && !name.endsWith(ALWAYS_INLINED)) options.add(OPTION + name);
        });
        return options;
    }

    private static String disassembly() {
        List<String> arguments = new ArrayList<>(List.of("-p", "-c"));
        new ClassFileImporter()
                .withImportOption(location -> !location.matches(Pattern.compile(".*(/test-classes/|Test[.$]).*")))
                .importPackages(
                        PROTOCOL.stream().map(name -> "io.pagewire." + name).toList())
                .forEach(type ->
                        arguments.add(type.getSource().orElseThrow().getUri().toString()));
        StringWriter out = new StringWriter();
        int status = ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(new PrintWriter(out), new PrintWriter(out), arguments.toArray(new String[0]));
        assertThat(status).as(out::toString).isZero();
        return out.toString();
    }
}
