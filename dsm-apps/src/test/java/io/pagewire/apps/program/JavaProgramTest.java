package io.pagewire.apps.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.apps.kernel.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

class JavaProgramTest {
    private static final String MAIN =
            "public static void main(String... args) throws Exception { throw new java.io.IOException(args[0]); }";

    private final ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();

    @TempDir
    private Path folder;

    @AfterEach
    void restoreContextLoader() {
        Thread.currentThread().setContextClassLoader(contextLoader);
    }

    private JavaProgram compile(String fileName, String source) throws IOException {
        Path file = Files.writeString(folder.resolve(fileName), source);
        return JavaProgram.ofSource(file, ClassPath.EMPTY, List.of("from main"));
    }

    @Test
    void letsTheProgramsExceptionOutUnwrapped() throws IOException {
        JavaProgram program = compile("A.java", "class A {" + MAIN + "}");

        assertThatThrownBy(program::runHere)
                .isExactlyInstanceOf(IOException.class)
                .hasMessage("from main");
    }

    @Test
    void prefersTheClassNamedAfterTheFile() throws IOException {
        String source = "package a.b; class NotApp {" + MAIN + "} public class App {" + MAIN + "}";

        assertThat(compile("App.java", source).mainClass()).isEqualTo("a.b.App");
    }

    @Test
    void acceptsAnyFileNameAndAByteOrderMark() throws IOException {
        String source = "\uFEFFclass Helper {} public class App {" + MAIN + "}";

        assertThat(compile("my app (2).java", source).mainClass()).isEqualTo("App");
    }

    @Test
    @EnabledForJreRange(minVersion = 25)
    void runsACompactSourceFile() throws IOException {
        JavaProgram program = compile("Compact.java", "void main() { throw new ArithmeticException(); }");

        assertThatThrownBy(program::runHere).isExactlyInstanceOf(ArithmeticException.class);
    }

    @Test
    void showsTheCompilersErrors() {
        assertThatThrownBy(() -> compile("Bad.java", "class Bad {\n int x = \"\"; }"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Bad.java:2: error");
    }

    @Test
    void refusesASourceWithoutMain() {
        assertThatThrownBy(() -> compile("Empty.java", "class Empty { static int main(String[] a) { return 0; } }"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Empty.java has no method");
    }

    @Test
    void exportsClassesThatAreFoundWithoutBeingInitialised() throws IOException {
        String source = "package p; class A { static int n = 1 / Integer.parseInt(\"0\"); " + MAIN + "}";

        ClassPath exported = compile("A.java", source).exportTo(folder.resolve("classes"));

        assertThat(JavaProgram.ofClass("p.A", exported, List.of()).mainClass()).isEqualTo("p.A");
    }

    @Test
    void expandsAWildcardToTheJarsInItsFolder() throws IOException {
        for (String name : List.of("b.JAR", "a.jar", "notes.txt")) Files.createFile(folder.resolve(name));

        assertThat(ClassPath.parse(folder + File.pathSeparator + folder + "/*").entries())
                .containsExactly(folder, folder.resolve("a.jar"), folder.resolve("b.JAR"));
    }
}
