package io.pagewire.apps.kernels.treadmarks.linkage;

/**
 * Numbers the genotypes, which are unordered pairs of haplotypes, and lists the gametes of each. A <em>genarray</em>
 * has one number for each genotype of a person, and is zero wherever the genotype contradicts what was seen.
 */
final class Genotypes {
    private final Loci loci;
    private final int patterns;
    private final char[] gametes;

    Genotypes(Loci loci) {
        this.loci = loci;
        patterns = 1 << loci.count();
        gametes = new char[count(loci) * patterns];
        int at = 0;
        for (int first = 0; first < loci.haplotypes(); first++) {
            for (int second = 0; second <= first; second++) {
                for (int pattern = 0; pattern < patterns; pattern++) {
                    gametes[at++] = (char) loci.gamete(first, second, pattern);
                }
            }
        }
    }

    static int count(Loci loci) {
        return loci.haplotypes() * (loci.haplotypes() + 1) / 2;
    }

    /** Returns the haplotype that a genotype hands down under a pattern of {@link Loci#gamete}. */
    int gamete(int genotype, int pattern) {
        return gametes[genotype * patterns + pattern];
    }

    int first(int genotype) {
        return gamete(genotype, 0);
    }

    int second(int genotype) {
        return gamete(genotype, patterns - 1);
    }

    /** Returns the chance of each pattern. */
    double[] patternChances(double theta) {
        double[] chances = new double[patterns];
        for (int pattern = 0; pattern < patterns; pattern++) {
            int crossovers = pattern ^ (pattern << 1);
            chances[pattern] = 1;
            for (int locus = 0; locus < loci.count(); locus++) {
                double chance = Loci.crossover(locus, theta);
                chances[pattern] *= (crossovers >> locus & 1) == 0 ? 1 - chance : chance;
            }
        }
        return chances;
    }

    /** Returns a person's genarray before any relative is considered. A founder's includes the population's odds. */
    double[] evidence(Person person) {
        double[] genarray = new double[count(loci)];
        for (int genotype = 0; genotype < genarray.length; genotype++) {
            int first = first(genotype);
            int second = second(genotype);
            genarray[genotype] = person.penetrance(loci, first, second);
            if (genarray[genotype] > 0 && person.parents().isEmpty()) {
                genarray[genotype] *= (first == second ? 1 : 2) * loci.frequency(first) * loci.frequency(second);
            }
        }
        return genarray;
    }
}
