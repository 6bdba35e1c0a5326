package io.pagewire.apps;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.pagewire.apps");

    @Test
    void kernelsUseThePublicApiAlone() {
        classes()
                .that()
                .resideInAPackage("io.pagewire.apps.kernels..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "",
                        "java..",
                        "org.jspecify..",
                        "picocli",
                        "com.google.auto.service",
                        "io.pagewire",
                        "io.pagewire.apps.kernel",
                        "io.pagewire.apps.kernels..")
                .check(CLASSES);
    }

    @Test
    void nothingReachesIntoTheRuntime() {
        classes()
                .that()
                .resideOutsideOfPackage("io.pagewire.apps.simulate")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "",
                        "java..",
                        "javax.tools",
                        "com.sun.management",
                        "org.jspecify..",
                        "picocli",
                        "com.google.gson",
                        "org.objectweb.asm..",
                        "de.siegmar.fastcsv..",
                        "com.google.auto.service",
                        "io.pagewire",
                        "io.pagewire.net.fabric..",
                        "io.pagewire.net.secure",
                        "io.pagewire.apps..")
                .check(CLASSES);
    }

    @Test
    void nothingUsesJavaSerialisation() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.io\\.(Object(In|Out)put.*|Externalizable)|java\\.rmi\\..*")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.pagewire.apps.(*)..").should().beFreeOfCycles().check(CLASSES);
    }
}
