package io.pagewire.apps.kernels.treadmarks.linkage;

import io.pagewire.apps.kernel.RandomStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * The descendants of person 0, with the founders whom they married. It has no loops.
 *
 * @param families each comes after the one that its parent was born into
 */
record Pedigree(Loci loci, List<Person> people, List<Family> families) {
    /** The recombination fraction with which the disease is handed down. */
    static final double TRUE_THETA = 0.1;

    private static final double SHARE_TYPED = 0.55;
    private static final double SHARE_REMARRYING = 0.15;
    private static final double SHARE_OF_SPOUSES_CARRYING = 0.1;

    /** A descendant, a founder, and their children. */
    record Family(int parent, int spouse, List<Integer> children) {}

    /** Grows a pedigree of at least three people, a generation at a time, and drops genes down it. */
    static Pedigree generate(Loci loci, int size, RandomStream random) {
        Births births = new Births(loci, random);
        List<Family> families = new ArrayList<>();
        Queue<Integer> unmarried = new ArrayDeque<>(List.of(births.founder(1)));
        while (births.people.size() < size) {
            int parent = unmarried.remove();
            int spouse = births.founder(SHARE_OF_SPOUSES_CARRYING);
            int room = size - births.people.size();
            int count = Math.min(2 + random.nextInt(3), room);
            // One more person could not make a family alone.
            if (room - count == 1) count++;
            List<Integer> children = new ArrayList<>();
            while (children.size() < count) children.add(births.child(parent, spouse));
            families.add(new Family(parent, spouse, children));
            unmarried.addAll(children);
            if (random.next() < SHARE_REMARRYING) unmarried.add(parent);
        }
        return new Pedigree(loci, births.people, families);
    }

    /** Knows everybody's true haplotypes, and records only what a study would see of them. */
    private static final class Births {
        private final List<Person> people = new ArrayList<>();
        private final List<int[]> haplotypes = new ArrayList<>();
        private final Loci loci;
        private final RandomStream random;

        Births(Loci loci, RandomStream random) {
            this.loci = loci;
            this.random = random;
        }

        int founder(double chanceOfCarrying) {
            int healthy = 2 * random.nextInt(loci.haplotypes() / 2);
            int disease = random.next() < chanceOfCarrying ? 1 : 0;
            return add(List.of(), healthy, 2 * random.nextInt(loci.haplotypes() / 2) + disease);
        }

        int child(int parent, int spouse) {
            return add(List.of(parent, spouse), meiosis(parent), meiosis(spouse));
        }

        private int meiosis(int parent) {
            int pattern = 0;
            int strand = 0;
            for (int locus = 0; locus < loci.count(); locus++) {
                if (random.next() < Loci.crossover(locus, TRUE_THETA)) strand ^= 1;
                pattern |= strand << locus;
            }
            return loci.gamete(haplotypes.get(parent)[0], haplotypes.get(parent)[1], pattern);
        }

        private int add(List<Integer> parents, int first, int second) {
            List<Person.Typing> typings = new ArrayList<>();
            for (int locus = 1; locus < loci.count(); locus++) {
                if (random.next() < SHARE_TYPED) {
                    typings.add(new Person.Typing(locus, loci.allele(first, locus), loci.allele(second, locus)));
                }
            }
            people.add(new Person(parents, random.next() < loci.risk(first, second), typings));
            haplotypes.add(new int[] {first, second});
            return people.size() - 1;
        }
    }
}
