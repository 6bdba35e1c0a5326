package io.pagewire.apps.kernels.treadmarks.linkage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.LoneWorker;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.RandomStream;
import io.pagewire.apps.kernels.KernelContract;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkageTest extends KernelContract {
    private static Linkage linkage(int size, int markers, int alleles, int steps) {
        return prepared(
                new Linkage(), "--size=" + size, "--markers=" + markers, "--alleles=" + alleles, "--steps=" + steps);
    }

    private static Peeler peeler(Pedigree pedigree) {
        Peeler peeler =
                new Peeler(pedigree, new Genotypes(pedigree.loci()), new Genarrays.Plain(pedigree), new LoneWorker());
        peeler.start();
        return peeler;
    }

    private static Pedigree pedigree(int size, int markers, int alleles, int seed) {
        return Pedigree.generate(new Loci(markers, alleles), size, RandomStream.after(1000L * seed));
    }

    @Override
    protected Kernel small() {
        return linkage(20, 2, 4, 2);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> dsm.doubleArray("linkage.genarrays").getAndAdd(20 * 528 + 100, 1e-12),
                dsm -> dsm.doubleArray("linkage.estimate").getAndAdd(0, 1e-12),
                dsm -> dsm.doubleArray("linkage.estimate").set(1, Double.NaN),
                dsm -> dsm.doubleArray("linkage.sample.likelihood").getAndAdd(0, 1e-8));
    }

    @ParameterizedTest(name = "{0} people, {1} markers of {2} alleles")
    @CsvSource({"3, 3, 2", "4, 2, 3", "6, 2, 2", "8, 1, 2"})
    void peelingMatchesEnumeration(int size, int markers, int alleles) {
        for (int seed = 0; seed < 5; seed++) {
            Pedigree pedigree = pedigree(size, markers, alleles, seed);
            double theta = 0.02 + 0.12 * seed;

            assertThat(pedigree.people()).hasSize(size);
            assertThat(peeler(pedigree).logLikelihood(theta))
                    .isCloseTo(Enumeration.logLikelihood(pedigree, theta), within(1e-10));
        }
    }

    @Test
    void peelsBothMarriagesOfOneParent() {
        Person founder = new Person(List.of(), false, List.of());
        List<Person> people = List.of(
                new Person(List.of(), true, List.of(new Person.Typing(1, 0, 1))),
                founder,
                new Person(List.of(0, 1), true, List.of(new Person.Typing(1, 0, 2))),
                founder,
                new Person(List.of(0, 3), false, List.of(new Person.Typing(1, 1, 1))));
        Pedigree pedigree = new Pedigree(
                new Loci(1, 3),
                people,
                List.of(new Pedigree.Family(0, 1, List.of(2)), new Pedigree.Family(0, 3, List.of(4))));

        assertThat(peeler(pedigree).logLikelihood(0.2))
                .isCloseTo(Enumeration.logLikelihood(pedigree, 0.2), within(1e-12));
    }

    @Test
    void theChancesOfAllThatCouldBeSeenAddUpToOne() {
        double sum = 0;
        for (int seen = 0; seen < 6 * 6 * 6; seen++) {
            List<Person> people = new ArrayList<>();
            for (int rest = seen; people.size() < 3; rest /= 6) {
                Person.Typing typing = new Person.Typing(1, rest % 3 / 2, (rest % 3 + 1) / 2);
                people.add(new Person(people.size() < 2 ? List.of() : List.of(0, 1), rest % 6 < 3, List.of(typing)));
            }
            Pedigree trio = new Pedigree(new Loci(2, 2), people, List.of(new Pedigree.Family(0, 1, List.of(2))));
            sum += Math.exp(peeler(trio).logLikelihood(0.3));
        }

        assertThat(sum).isCloseTo(1, within(1e-12));
    }

    @Test
    void theSampleThatVerificationEnumeratesHasThreeGenerationsAndDependsOnTheta() {
        Pedigree sample = Linkage.sample();

        assertThat(sample.families()).extracting(Pedigree.Family::parent).containsExactly(0, 2);
        assertThat(Math.abs(Enumeration.logLikelihood(sample, 0.1) - Enumeration.logLikelihood(sample, 0.5)))
                .isGreaterThan(0.05);
    }

    @Test
    void recoversTheTrueFractionFromAPedigreeWhoseLikelihoodWouldUnderflow() {
        Estimate best = Estimate.search(peeler(pedigree(3000, 1, 8, 0)), 12, status -> {});

        assertThat(best.logLikelihood()).isBetween(-1e5, Math.log(Double.MIN_VALUE));
        assertThat(best.theta()).isCloseTo(Pedigree.TRUE_THETA, within(0.05));
    }

    @ParameterizedTest(name = "{0} people, {1} markers of {2} alleles, {3} nodes of {4} threads")
    @CsvSource({"3, 1, 2, 5, 3", "4, 4, 2, 2, 1", "40, 3, 3, 3, 2"})
    void givesTheSameAnswerHoweverTheEntriesAreDealt(int size, int markers, int alleles, int nodes, int threads) {
        Outcome outcome = run(linkage(size, markers, alleles, 3), nodes, threads);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome).isEqualTo(run(linkage(size, markers, alleles, 3), 1, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "2, 1, 2, 1, --size",
        "9, 0, 2, 1, --markers",
        "9, 1, 1, 1, --alleles",
        "9, 6, 256, 1, haplotypes",
        "9, 1, 2, 0, --steps"
    })
    void refusesBadOptions(int size, int markers, int alleles, int steps, String cause) {
        assertThatThrownBy(() -> linkage(size, markers, alleles, steps))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
