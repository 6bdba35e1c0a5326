package io.pagewire.apps.kernels.treadmarks.linkage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The likelihood by its definition: a sum over every way to give each person a haplotype from each parent. It takes
 * exponential time, and shares nothing with peeling but the model.
 */
final class Enumeration {
    private final Pedigree pedigree;
    private final int haplotypes;

    // Both are indexed by an ordered pair of haplotypes, which is first * haplotypes + second.
    private final double[][] penetrances;
    private final double[][] transmissions;

    private final double[] frequencies;
    private final int[] pairs;

    private Enumeration(Pedigree pedigree, double theta) {
        this.pedigree = pedigree;
        Loci loci = pedigree.loci();
        haplotypes = loci.haplotypes();
        frequencies =
                IntStream.range(0, haplotypes).mapToDouble(loci::frequency).toArray();
        pairs = new int[pedigree.people().size()];
        penetrances = new double[pairs.length][haplotypes * haplotypes];
        transmissions = new double[haplotypes * haplotypes][haplotypes];
        for (int pair = 0; pair < transmissions.length; pair++) {
            int[] strands = {pair / haplotypes, pair % haplotypes};
            for (int person = 0; person < pairs.length; person++) {
                penetrances[person][pair] = pedigree.people().get(person).penetrance(loci, strands[0], strands[1]);
            }
            Arrays.setAll(transmissions[pair], gamete -> copying(loci, theta, strands, gamete, 0, 0));
        }
    }

    static double logLikelihood(Pedigree pedigree, double theta) {
        return Math.log(new Enumeration(pedigree, theta).sumFrom(0));
    }

    /** Returns the chance that meiosis, now on this strand, copies the gamete's alleles from this locus on. */
    private static double copying(Loci loci, double theta, int[] strands, int gamete, int locus, int strand) {
        if (locus == loci.count()) return 1;
        double sum = 0;
        for (int next = 0; next < 2; next++) {
            if (loci.allele(strands[next], locus) != loci.allele(gamete, locus)) continue;
            double crossover = Loci.crossover(locus, theta);
            sum += (next == strand ? 1 - crossover : crossover)
                    * copying(loci, theta, strands, gamete, locus + 1, next);
        }
        return sum;
    }

    private double sumFrom(int person) {
        if (person == pairs.length) return 1;
        List<Integer> parents = pedigree.people().get(person).parents();
        double[] firsts = parents.isEmpty() ? frequencies : transmissions[pairs[parents.get(0)]];
        double[] seconds = parents.isEmpty() ? frequencies : transmissions[pairs[parents.get(1)]];
        double sum = 0;
        for (int first = 0; first < haplotypes; first++) {
            if (firsts[first] == 0) continue;
            for (int second = 0; second < haplotypes; second++) {
                pairs[person] = first * haplotypes + second;
                double chance = firsts[first] * seconds[second] * penetrances[person][pairs[person]];
                if (chance != 0) sum += chance * sumFrom(person + 1);
            }
        }
        return sum;
    }
}
