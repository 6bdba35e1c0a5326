package io.pagewire.apps.kernels.treadmarks.linkage;

import io.pagewire.Range;
import io.pagewire.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One worker's part in finding a pedigree's likelihood, by the peeling of Elston and Stewart: from the youngest family
 * up, all that is known of a spouse and the children is folded into the parent's genarray.
 */
record Peeler(Pedigree pedigree, Genotypes genotypes, Genarrays genarrays, Worker worker) {
    /** Writes this worker's share of the evidence. A barrier must follow. */
    void start() {
        Range mine = worker.share(0, pedigree.people().size());
        for (int person = (int) mine.from(); person < mine.to(); person++) {
            genarrays.set(person, genotypes.evidence(pedigree.people().get(person)));
        }
    }

    /** Returns the natural logarithm of the likelihood, to every worker. */
    double logLikelihood(double theta) {
        double[] chances = genotypes.patternChances(theta);
        int people = pedigree.people().size();
        int[] latestRow = IntStream.range(0, people).toArray();
        // Each genarray is used exactly once, so the likelihood is the product of the factors taken out of them.
        double log = 0;
        for (int family = pedigree.families().size() - 1; family >= 0; family--) {
            log += peel(pedigree.families().get(family), latestRow, people + family, chances);
            worker.barrier();
        }
        log += new NonZeros(genarrays.get(latestRow[0])).logScale;
        // In a pedigree of one family, the next call would begin by overwriting that genarray.
        worker.barrier();
        return log;
    }

    private double peel(Pedigree.Family family, int[] latestRow, int row, double[] chances) {
        NonZeros parent = new NonZeros(genarrays.get(latestRow[family.parent()]));
        NonZeros spouse = new NonZeros(genarrays.get(latestRow[family.spouse()]));
        double log = parent.logScale + spouse.logScale;
        List<NonZeros> children = new ArrayList<>();
        for (int person : family.children()) {
            NonZeros child = new NonZeros(genarrays.get(latestRow[person]));
            children.add(child);
            log += child.logScale;
        }

        // Neighbouring genotypes cost about the same, so dealing them out in turn evens the load. Which ones are
        // possible does not depend on theta, so the rest of the row stays zero.
        Sibship sibship = new Sibship(genotypes, pedigree.loci().haplotypes(), children, chances);
        for (int i = worker.index(); i < parent.genotypes.length; i += worker.count()) {
            double chance = sibship.chance(parent.genotypes[i], spouse);
            if (chance != 0) genarrays.set(row, parent.genotypes[i], parent.weights[i] * chance);
        }
        latestRow[family.parent()] = row;
        return log;
    }
}
