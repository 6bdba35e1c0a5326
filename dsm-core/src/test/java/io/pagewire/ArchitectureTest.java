package io.pagewire;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The protocol runs unchanged in a simulation only as long as it keeps away from sockets, threads and clocks. */
class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.pagewire");

    private static final String[] STATE_MACHINES = {
        "..net.reliable..", "..wire..", "..coherence..", "..lock..", "..barrier..", "..membership.."
    };
    private static final String[] BLOCKING_CALLS = {"..node..", "..array..", "..memory..", "..thin.."};

    @Test
    void onlyTheUdpHostKnowsNetty() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..net.udp..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.netty..", "java.nio.channels..")
                .check(ALL);
    }

    @Test
    void onlyTheJvmGlueKnowsARealHost() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..net.udp..", "..jvm..")
                .and()
                .haveNameNotMatching(".*\\.live\\.LiveFabric")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..net.udp..")
                .check(ALL);
    }

    @Test
    void stateMachinesNeitherWaitNorKnowThreads() {
        noClasses()
                .that()
                .resideInAnyPackage(STATE_MACHINES)
                .should()
                .accessTargetWhere(touches(
                        "java.lang.Thread", "java.util.concurrent.(?!TimeUnit)", "io.pagewire.net.(Host|Scheduler)"))
                .check(ALL);
    }

    @Test
    void allWaitingTimeAndChanceComeFromTheHost() {
        noClasses()
                .that(resideInAnyPackage(STATE_MACHINES).or(resideInAnyPackage(BLOCKING_CALLS)))
                .should()
                .accessTargetWhere(touches(
                        "java.lang.System.(nanoTime|currentTimeMillis)",
                        "java.time.(Clock|\\w+.now)",
                        "java.lang.Thread.(?!interrupt|currentThread)",
                        "java.lang.Object.(wait|notify)",
                        "java.util.concurrent.(?!TimeUnit|atomic|locks.Lock\\.)",
                        "java.util.Timer",
                        ".*Random",
                        "java.lang.Math.random"))
                .check(ALL);
    }

    @Test
    void nothingUsesJavaSerialisation() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.io\\.(Object(In|Out)put.*|Externalizable)|java\\.rmi\\..*")
                .check(ALL);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.pagewire.(*)..").should().beFreeOfCycles().check(ALL);
    }

    private static DescribedPredicate<JavaAccess<?>> touches(String... prefixes) {
        String pattern = "(" + String.join("|", prefixes) + ").*";
        return DescribedPredicate.describe(
                pattern, access -> access.getTarget().getFullName().matches(pattern));
    }
}
