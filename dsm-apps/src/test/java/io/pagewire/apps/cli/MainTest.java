package io.pagewire.apps.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.Consistency;
import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Command;

class MainTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            walk                                      | 'walk'
            run                                       | Missing required parameter: 'PROGRAM'
            run -n 2 jacoby                           | there is no kernel 'jacoby'. The kernels are:
            run -n 0 jacobi                           | -n is 0, but must be from 1 to 4096
            run -n 5000 jacobi                        | -n is 5000
            run -n two jacobi                         | 'two' is not an int
            run --threads 0 jacobi                    | --threads is 0
            run --consistency eventual jacobi         | must be lazy-release
            run --threads 2 Hello.java                | are for kernels
            run -JXmx1g jacobi                        | 'Xmx1g' is not a JVM option
            run jacobi --size 2                       | --size is 2, but must be from 3
            run jacobi --size 1000000                 | GiB of memory
            run jacobi --size 99999999999             | is not an int
            run jacobi --steps -1                     | --steps is -1
            run jacobi --colour                       | Try 'dsm run jacobi --help'
            run Absent.java                           | Absent.java: no such file
            run --class-path absent.jar a.Main        | absent.jar: no such file or folder
            run --class-path . com.example.Absent     | class com.example.Absent is not on the class path
            node --class-path . java.lang.String      | has no method public static void main
            node -n 2 jacobi                          | Unknown option
            """)
    void refusesBadUsageBeforeStartingAnything(String line, String message) {
        assertThatThrownBy(() -> Main.execute(List.of(line.split(" "))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void passesAProgramItsArgumentsUntouched() throws Throwable {
        List<String> own = List.of("--", "--help", "-n", "3", "@pom.xml", "two words", "", "\"q\"", "${sys:user.dir}");
        List<String> line = new ArrayList<>(List.of("node", "-cp", ".", Recorder.class.getName()));
        line.addAll(own);

        Main.execute(line);

        assertThat(Recorder.ARGUMENTS).isCompletedWithValue(own);
    }

    @Test
    void reportsAWrongAnswerAndThenFails() {
        List<String> output = new ArrayList<>();

        assertThatThrownBy(() ->
                        new KernelCall("wrong", List.of(), 1, Consistency.SCOPE, true).run(new Wrong(), output::add))
                .isInstanceOf(ExitException.class)
                .hasMessage("the answer of wrong did not pass verification");
        assertThat(output).singleElement().asString().contains("\"verified\":false");
    }

    static final class Recorder {
        static final CompletableFuture<List<String>> ARGUMENTS = new CompletableFuture<>();

        public static void main(String[] args) {
            ARGUMENTS.complete(List.of(args));
        }
    }

    @Command(name = "wrong")
    private static final class Wrong implements Kernel {
        @Override
        public Suite suite() {
            return Suite.NAS;
        }

        @Override
        public Number runPlain(PlainContext context) {
            return 0;
        }

        @Override
        public void prepare() {}

        @Override
        public Verification run(KernelContext context) {
            return () -> new Outcome(false, 0);
        }
    }
}
