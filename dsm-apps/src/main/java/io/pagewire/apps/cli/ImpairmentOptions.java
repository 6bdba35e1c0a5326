package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.net.fabric.live.Impairments;
import picocli.CommandLine.Option;

/** The options that have a live fabric inject faults. */
final class ImpairmentOptions {
    @Option(names = "--loss", paramLabel = "CHANCE", description = "The fabric loses this share of datagrams, 0 to 1.")
    private double loss;

    @Option(names = "--duplication", paramLabel = "CHANCE", description = "It delivers this share twice.")
    private double duplication;

    @Option(names = "--reordering", paramLabel = "CHANCE", description = "It lets this share be overtaken.")
    private double reordering;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the fabric's chances (default: ${DEFAULT-VALUE}).")
    private long seed = Impairments.NONE.seed();

    Impairments impairments() {
        return new Impairments(
                chance("--loss", loss), chance("--duplication", duplication), chance("--reordering", reordering), seed);
    }

    private static double chance(String option, double value) {
        if (value >= 0 && value <= 1) return value;
        throw new BadInputException(option + " is " + value + ", but must be a chance from 0 to 1");
    }
}
