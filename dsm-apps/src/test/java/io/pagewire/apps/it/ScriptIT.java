package io.pagewire.apps.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.apps.it.Shell.Result;
import io.pagewire.apps.it.Shell.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs a copy of the script in a small project, whose {@code mvn} copies the real jar into place. */
class ScriptIT extends ShellTestBase {
    private static final List<String> TOOLS =
            List.of("cp dirname env find ln mkdir mv readlink rm sed sleep touch uname".split(" "));

    private Path project;
    private Path bin;

    @BeforeEach
    void makeProject() throws IOException {
        project = folder.resolve("my project");
        Files.createDirectories(project.resolve("dsm-apps/src/main"));
        Files.copy(Shell.ROOT.resolve("dsm"), project.resolve("dsm"));
        Path options = Path.of("dsm-core/src/main/resources/io/pagewire/jvm.options");
        Files.createDirectories(project.resolve(options).getParent());
        Files.copy(Shell.ROOT.resolve(options), project.resolve(options));
        bin = Files.createDirectory(folder.resolve("my bin"));
        Files.createSymbolicLink(bin.resolve("dsm"), Path.of("../my project/dsm"));
        for (String name : TOOLS) tool(name, "exec '" + onPath(name) + "' \"$@\"");
        maven("3.9.9", "echo noise; echo built >> builds; echo half > $jar; sleep 0.3; cp \"$REAL_JAR\" $jar");

        shell.variables.put("PATH", bin.toString());
        shell.variables.put("JAVA_HOME", Shell.JAVA_HOME);
        shell.variables.put("REAL_JAR", Shell.JAR.toString());
    }

    private static Path onPath(String tool) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(entry -> Path.of(entry, tool))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow();
    }

    private void tool(String name, String body) throws IOException {
        assertThat(Files.writeString(bin.resolve(name), "#!/bin/sh\n" + body + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private void maven(String version, String build) throws IOException {
        tool("mvn", """
                case "$*" in *--version*) echo "Apache Maven %s (abc)"; exit ;; esac
                jar=dsm-apps/target/dsm.jar
                %s""".formatted(version, build));
    }

    private Running start(String... arguments) throws IOException {
        return shell.start(Stream.concat(Stream.of(bin.resolve("dsm").toString()), Stream.of(arguments))
                .toList());
    }

    private Result version() throws Exception {
        return start("--version").finish();
    }

    @Test
    void buildsOnceWhenTwoStartTogether() throws Exception {
        for (Running running : List.of(start("--version"), start("--version"))) {
            assertThat(running.finish().out()).matches("Pagewire \\S+\n");
        }
        assertThat(project.resolve("builds")).hasContent("built");
    }

    @Test
    void buildsAgainOnlyWhenASourceIsNewer() throws Exception {
        version();
        assertThat(start("two words").finish().failedWith(2)).contains("'two words'");
        assertThat(project.resolve("builds")).hasContent("built");

        Files.setLastModifiedTime(project.resolve("dsm-apps/target/dsm.jar"), FileTime.fromMillis(0));

        assertThat(version().status()).isZero();
        assertThat(project.resolve("builds")).hasContent("built\nbuilt");
    }

    @Test
    void startsNodesFromAClassArchiveAndDoesWithoutOneThatDoesNotFit() throws Exception {
        // JDK 17 archives nothing from a jar whose path has a space.
        Path plain = Files.move(project, folder.resolve("plain"));
        Files.delete(bin.resolve("dsm"));
        Files.createSymbolicLink(bin.resolve("dsm"), plain.resolve("dsm"));

        assertThat(start("run", "-J-Xlog:class+load", "jacobi", "--size=3")
                        .finish()
                        .err())
                .contains("io.pagewire.Dsm source: shared objects file");

        assertThat(start("run", "-J-XX:-UseCompressedOops", "jacobi", "--size=3")
                        .finish()
                        .succeeded())
                .containsPattern("verified +true");
    }

    @Test
    void recoversFromABuildThatWasKilled() throws Exception {
        Running dead = shell.start(List.of(onPath("true").toString()));
        dead.finish();
        Path target = Files.createDirectory(project.resolve("dsm-apps/target"));
        Files.writeString(target.resolve("dsm.jar"), "half");
        Files.createSymbolicLink(
                target.resolve("dsm.lock"), Path.of("" + dead.process().pid()));

        assertThat(version().out()).startsWith("Pagewire");
    }

    @Test
    void waitsForABuildOnAnotherHost() throws Exception {
        Path target = Files.createDirectory(project.resolve("dsm-apps/target"));
        Path lock = Files.createSymbolicLink(target.resolve("dsm.lock"), Path.of(Integer.MAX_VALUE + "@elsewhere"));
        tool("sleep", "touch waited; exec '" + onPath("sleep") + "' 0.05");

        Running waiting = start("--version");
        Shell.await("the script waits", () -> Files.exists(folder.resolve("waited")));
        Files.copy(Shell.JAR, target.resolve("dsm.jar"));
        Files.delete(lock);

        assertThat(waiting.finish().out()).startsWith("Pagewire");
        assertThat(project.resolve("builds")).doesNotExist();
    }

    @Test
    void showsWhyABuildFailedAndKeepsNothingOfIt() throws Exception {
        maven("3.9.9", "echo half > $jar; echo no such plugin; exit 1");

        assertThat(version().failedWith(1)).contains("no such plugin", "the build failed");
        assertThat(project.resolve("dsm-apps/target")).isEmptyDirectory();
    }

    @Test
    void saysWhenMavenIsTooOldOrMissing() throws Exception {
        maven("3.5.4", "exit 1");
        assertThat(version().failedWith(1)).contains("Maven 3.6.3 or later is needed");

        Files.delete(bin.resolve("mvn"));
        assertThat(version().failedWith(1)).contains("mvn was not found");
    }

    @Test
    void saysWhenJavaIsMissingOrTooOld() throws Exception {
        shell.variables.put("JAVA_HOME", project.toString());
        assertThat(version().failedWith(1)).contains("has no bin/java");

        shell.variables.put("JAVA_HOME", "");
        assertThat(version().failedWith(1)).contains("java was not found");

        tool("java", "echo 'openjdk version \"1.8.0_402\"' >&2");
        assertThat(version().failedWith(1)).contains("Java 17 or later is needed", "1.8.0_402");
    }
}
