package io.pagewire.apps.kernels.treadmarks.linkage;

import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;

/** A pedigree's genarrays: one of evidence for each person, and then one for the parent of each family, once peeled. */
interface Genarrays {
    /** Returns a genarray, which is valid until the next call. */
    double[] get(int row);

    void set(int row, double[] genarray);

    void set(int row, int genotype, double value);

    static int rows(Pedigree pedigree) {
        return pedigree.people().size() + pedigree.families().size();
    }

    /** One worker's view of a shared array. */
    final class Shared implements Genarrays {
        private final SharedDoubleArray array;
        private final double[] buffer;

        Shared(Dsm dsm, String name, Pedigree pedigree) {
            buffer = new double[Genotypes.count(pedigree.loci())];
            array = dsm.doubleArray(name, (long) rows(pedigree) * buffer.length);
        }

        @Override
        public double[] get(int row) {
            array.get((long) row * buffer.length, buffer, 0, buffer.length);
            return buffer;
        }

        @Override
        public void set(int row, double[] genarray) {
            array.set((long) row * buffer.length, genarray, 0, buffer.length);
        }

        @Override
        public void set(int row, int genotype, double value) {
            array.set((long) row * buffer.length + genotype, value);
        }
    }

    /** Ordinary arrays. */
    final class Plain implements Genarrays {
        private final double[][] genarrays;

        Plain(Pedigree pedigree) {
            genarrays = new double[rows(pedigree)][Genotypes.count(pedigree.loci())];
        }

        @Override
        public double[] get(int row) {
            return genarrays[row];
        }

        @Override
        public void set(int row, double[] genarray) {
            genarrays[row] = genarray;
        }

        @Override
        public void set(int row, int genotype, double value) {
            genarrays[row][genotype] = value;
        }
    }
}
