package io.pagewire.apps.kernels.treadmarks.linkage;

/**
 * A stretch of chromosome: locus 0 is a dominant disease with two alleles, and the others are markers whose alleles are
 * equally common. A haplotype is one allele at each locus, numbered as a mixed-radix integer with the disease last.
 */
record Loci(int markers, int alleles) {
    private static final double DISEASE_FREQUENCY = 0.05;
    private static final double PENETRANCE = 0.9;
    private static final double PHENOCOPY_RATE = 0.01;

    /** The recombination fraction between neighbouring markers. */
    private static final double MARKER_GAP = 0.1;

    int count() {
        return 1 + markers;
    }

    int haplotypes() {
        return placeValue(count());
    }

    int allele(int haplotype, int locus) {
        return haplotype / placeValue(locus) % (locus == 0 ? 2 : alleles);
    }

    double frequency(int haplotype) {
        return (allele(haplotype, 0) == 1 ? DISEASE_FREQUENCY : 1 - DISEASE_FREQUENCY) * 2 / haplotypes();
    }

    /** Returns the chance that a person with these haplotypes has the disease. */
    double risk(int first, int second) {
        return allele(first, 0) + allele(second, 0) > 0 ? PENETRANCE : PHENOCOPY_RATE;
    }

    /** Returns the chance of a crossover just before a locus, if that between the disease and marker 1 is theta. */
    static double crossover(int locus, double theta) {
        return switch (locus) {
            case 0 -> 0.5;
            case 1 -> theta;
            default -> MARKER_GAP;
        };
    }

    /** Returns the haplotype that has the second's allele at each locus whose bit is set, and otherwise the first's. */
    int gamete(int first, int second, int pattern) {
        int gamete = 0;
        for (int locus = 0; locus < count(); locus++) {
            gamete += placeValue(locus) * allele((pattern >> locus & 1) == 0 ? first : second, locus);
        }
        return gamete;
    }

    private int placeValue(int locus) {
        int value = 1;
        for (int i = 0; i < locus; i++) value *= i == 0 ? 2 : alleles;
        return value;
    }
}
