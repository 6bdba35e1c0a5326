package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.net.secure.Secret;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** What the subcommands that start a JVM for each node have in common. */
final class NodeJvmOptions {
    /** About the least that a node's JVM keeps in memory. */
    private static final double BYTES_PER_NODE = 48 << 20;

    @Option(
            names = {"-J", "--jvm-option"},
            paramLabel = "OPTION",
            description = "An option for the JVM of each node, such as -J-Xmx2g. May be repeated.")
    private List<String> options = new ArrayList<>();

    /** Refuses a job that cannot start. */
    void check(int nodes) {
        Inputs.requireRange("-n", nodes, 1, DsmConfig.MAX_NODES);
        Inputs.requireMemory("-n " + nodes, nodes * BYTES_PER_NODE);
        for (String option : options) {
            if (option.startsWith("-D" + Secret.PROPERTY + "=")) throw new BadInputException(Secret.NOT_A_PROPERTY);
            if (!option.startsWith("-")) throw new BadInputException("'" + option + "' is not a JVM option");
        }
    }

    List<String> options() {
        return options;
    }
}
