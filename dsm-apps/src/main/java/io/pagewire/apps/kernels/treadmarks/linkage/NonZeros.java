package io.pagewire.apps.kernels.treadmarks.linkage;

/**
 * The possible genotypes of a genarray. Their weights are scaled to add up to 1, or a large pedigree would underflow.
 */
final class NonZeros {
    final int[] genotypes;
    final double[] weights;

    /** The logarithm of the factor that was taken out. */
    final double logScale;

    NonZeros(double[] genarray) {
        int count = 0;
        double sum = 0;
        for (double value : genarray) {
            if (value != 0) {
                count++;
                sum += value;
            }
        }
        genotypes = new int[count];
        weights = new double[count];
        for (int genotype = 0, next = 0; next < count; genotype++) {
            if (genarray[genotype] != 0) {
                genotypes[next] = genotype;
                weights[next++] = genarray[genotype] / sum;
            }
        }
        logScale = StrictMath.log(sum);
    }
}
