package io.pagewire.apps.kernels.treadmarks.linkage;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The children of one family, arranged for summing over what their parents can hand down. */
final class Sibship {
    private final Genotypes genotypes;
    private final int haplotypes;

    /** For each child and haplotype from one parent, its weight by the haplotype from the other; empty if all zero. */
    private final double[][][] weights;

    /** For each child, its weight by the haplotype from the spouse, given the parent's genotype. */
    private final double[][] given;

    private final double[] chances;

    Sibship(Genotypes genotypes, int haplotypes, List<NonZeros> children, double[] chances) {
        this.genotypes = genotypes;
        this.haplotypes = haplotypes;
        this.chances = chances;
        // The child with the fewest genotypes rules out most, and so ends most products early.
        weights = children.stream()
                .sorted(Comparator.comparingInt(child -> child.genotypes.length))
                .map(this::byHaplotypes)
                .toArray(double[][][]::new);
        given = new double[children.size()][haplotypes];
    }

    /** Returns the chance of the spouse's and children's data, if the parent has this genotype. */
    double chance(int parent, NonZeros spouse) {
        for (int child = 0; child < given.length; child++) {
            if (!inherit(parent, weights[child], given[child])) return 0;
        }
        double sum = 0;
        for (int i = 0; i < spouse.genotypes.length; i++) {
            double product = spouse.weights[i];
            for (int child = 0; child < given.length && product != 0; child++) {
                product *= overGametes(spouse.genotypes[i], given[child]);
            }
            sum += product;
        }
        return sum;
    }

    /** Sums over the parent's gametes, and returns whether the child can have any of them. */
    private boolean inherit(int parent, double[][] child, double[] sums) {
        Arrays.fill(sums, 0);
        boolean possible = false;
        for (int pattern = 0; pattern < chances.length; pattern++) {
            double[] row = child[genotypes.gamete(parent, pattern)];
            double chance = chances[pattern];
            for (int other = 0; other < row.length; other++) sums[other] += chance * row[other];
            possible |= row.length > 0;
        }
        return possible;
    }

    private double overGametes(int spouse, double[] child) {
        double sum = 0;
        // A pattern and its complement are equally likely.
        for (int pattern = 0, opposite = chances.length - 1; pattern < opposite; pattern++, opposite--) {
            sum += chances[pattern]
                    * (child[genotypes.gamete(spouse, pattern)] + child[genotypes.gamete(spouse, opposite)]);
        }
        return sum;
    }

    private double[][] byHaplotypes(NonZeros child) {
        double[][] rows = new double[haplotypes][];
        Arrays.fill(rows, new double[0]);
        for (int i = 0; i < child.genotypes.length; i++) {
            int first = genotypes.first(child.genotypes[i]);
            int second = genotypes.second(child.genotypes[i]);
            if (rows[first].length == 0) rows[first] = new double[haplotypes];
            if (rows[second].length == 0) rows[second] = new double[haplotypes];
            rows[first][second] = child.weights[i];
            rows[second][first] = child.weights[i];
        }
        return rows;
    }
}
