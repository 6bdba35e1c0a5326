package io.pagewire.apps.kernels.treadmarks.linkage;

import com.google.auto.service.AutoService;
import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.LoneWorker;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.RandomStream;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Genetic linkage analysis in the pattern of ILINK: how near is a disease gene to a marker? It searches for the
 * recombination fraction that makes a generated pedigree most likely.
 *
 * <p>Families are peeled one at a time, with a barrier after each. The non-zero entries of the parent's sparse genarray
 * are dealt out to the threads in turn, so all of them write to the same pages, and then all read the result.
 */
@AutoService(Kernel.class)
@Command(name = "linkage", description = "Locates a disease gene from the likelihood of a generated pedigree.")
public final class Linkage implements Kernel {
    private static final int MAX_SIZE = 100_000;
    private static final int MAX_HAPLOTYPES = 512;
    private static final int MAX_MARKERS = 6;

    /** By then the search has run out of digits. */
    private static final int MAX_STEPS = 60;

    private static final double ROUNDING = 1e-10;

    @Option(names = "--size", paramLabel = "N", description = "People in the pedigree (default: ${DEFAULT-VALUE}).")
    private int size = 100;

    @Option(names = "--markers", paramLabel = "N", description = "Marker loci (default: ${DEFAULT-VALUE}).")
    private int markers = 3;

    @Option(names = "--alleles", paramLabel = "N", description = "Alleles of a marker (default: ${DEFAULT-VALUE}).")
    private int alleles = 4;

    @Option(names = "--steps", paramLabel = "N", description = "Likelihoods to find (default: ${DEFAULT-VALUE}).")
    private int steps = 3;

    @Override
    public Suite suite() {
        return Suite.TREADMARKS;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 3, MAX_SIZE);
        Inputs.requireRange("--markers", markers, 1, MAX_MARKERS);
        Inputs.requireRange("--alleles", alleles, 2, MAX_HAPLOTYPES / 2);
        Inputs.requireRange("--steps", steps, 1, MAX_STEPS);
        if (2 * Math.pow(alleles, markers) > MAX_HAPLOTYPES) {
            throw new BadInputException("--markers " + markers + " with --alleles " + alleles + " make more than "
                    + MAX_HAPLOTYPES + " haplotypes");
        }
        // A genarray for each person and at most a third as many families, and all again for the sequential run.
        Inputs.requireMemory("--size " + size, 3.0 * Double.BYTES * size * Genotypes.count(new Loci(markers, alleles)));
    }

    @Override
    public Verification run(KernelContext context) {
        Dsm dsm = context.dsm();
        SharedDoubleArray answer = dsm.doubleArray("linkage.estimate", 2);
        SharedDoubleArray sampleAnswer = dsm.doubleArray("linkage.sample.likelihood", 1);
        Pedigree pedigree = pedigree();
        Genotypes genotypes = new Genotypes(pedigree.loci());
        Supplier<Genarrays> view = () -> new Genarrays.Shared(dsm, "linkage.genarrays", pedigree);

        context.parallel(worker -> new Peeler(pedigree, genotypes, view.get(), worker).start());
        context.timed(worker -> {
            Estimate best = Estimate.search(new Peeler(pedigree, genotypes, view.get(), worker), steps, context);
            if (worker.index() == 0) answer.set(0, new double[] {best.theta(), best.logLikelihood()}, 0, 2);
        });

        // The same workers also peel a pedigree that is small enough to enumerate.
        Pedigree sample = sample();
        context.parallel(worker -> {
            Genarrays genarrays = new Genarrays.Shared(dsm, "linkage.sample.genarrays", sample);
            Peeler peeler = new Peeler(sample, new Genotypes(sample.loci()), genarrays, worker);
            peeler.start();
            worker.barrier();
            double log = peeler.logLikelihood(Pedigree.TRUE_THETA);
            if (worker.index() == 0) sampleAnswer.set(0, log);
        });

        return () -> {
            Estimate best = new Estimate(answer.get(0), answer.get(1));
            double error = Math.abs(sampleAnswer.get(0) - Enumeration.logLikelihood(sample, Pedigree.TRUE_THETA));
            boolean same = matchesSequential(pedigree, view.get(), best, context.untimed());
            return new Outcome(same && error <= ROUNDING, best.logLikelihood())
                    .with("theta", best.theta())
                    .with("families", pedigree.families().size())
                    .with("size", size)
                    .with("steps", steps);
        };
    }

    @Override
    public Number runPlain(PlainContext context) {
        Pedigree pedigree = pedigree();
        return searchPlain(pedigree, new Genarrays.Plain(pedigree), context).logLikelihood();
    }

    /** Returns six people in three generations. At this place in the stream, their likelihood depends on theta. */
    static Pedigree sample() {
        return Pedigree.generate(new Loci(2, 2), 6, RandomStream.after(36));
    }

    private Pedigree pedigree() {
        return Pedigree.generate(new Loci(markers, alleles), size, RandomStream.after(0));
    }

    private Estimate searchPlain(Pedigree pedigree, Genarrays genarrays, PlainContext context) {
        Peeler peeler = new Peeler(pedigree, new Genotypes(pedigree.loci()), genarrays, new LoneWorker());
        peeler.start();
        Estimate[] best = new Estimate[1];
        context.timed(() -> best[0] = Estimate.search(peeler, steps, context));
        return best[0];
    }

    private boolean matchesSequential(Pedigree pedigree, Genarrays genarrays, Estimate best, PlainContext context) {
        Genarrays expected = new Genarrays.Plain(pedigree);
        return Double.isFinite(best.logLikelihood())
                && best.equals(searchPlain(pedigree, expected, context))
                && IntStream.range(0, Genarrays.rows(pedigree))
                        .allMatch(row -> Arrays.equals(genarrays.get(row), expected.get(row)));
    }
}
