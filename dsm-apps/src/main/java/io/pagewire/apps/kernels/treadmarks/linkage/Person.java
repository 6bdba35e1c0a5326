package io.pagewire.apps.kernels.treadmarks.linkage;

import java.util.List;

/**
 * What is known of one member of a pedigree.
 *
 * @param parents the two parents' numbers, which are lower than this person's; or none, for a founder
 * @param typings the markers that were typed
 */
record Person(List<Integer> parents, boolean affected, List<Typing> typings) {
    /** The two alleles seen at a marker. Nobody knows which came from which parent. */
    record Typing(int locus, int one, int other) {
        boolean fits(int first, int second) {
            return (first == one && second == other) || (first == other && second == one);
        }
    }

    /** Returns the chance of what was seen, for a person with these haplotypes. */
    double penetrance(Loci loci, int first, int second) {
        for (Typing typing : typings) {
            if (!typing.fits(loci.allele(first, typing.locus), loci.allele(second, typing.locus))) return 0;
        }
        return affected ? loci.risk(first, second) : 1 - loci.risk(first, second);
    }
}
