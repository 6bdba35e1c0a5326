package io.pagewire.apps.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.program.ClassPath;
import io.pagewire.apps.program.JavaProgram;
import io.pagewire.net.fabric.Profile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ProgramSimulatorTest {
    private static final Profile ATM = Profile.load("treadmarks-atm", Map.of());
    private static ClassPath stories = ClassPath.EMPTY;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException, URISyntaxException {
        Path source = Path.of(
                ProgramSimulatorTest.class.getResource("Stories.java.txt").toURI());
        stories = JavaProgram.ofSource(source, ClassPath.EMPTY, List.of()).exportTo(folder);
    }

    private long run(String story, int nodes) throws InterruptedException {
        out.reset();
        return ProgramSimulator.run(
                JavaProgram.ofClass("Stories", stories, List.of(story)),
                new Model(ATM, Compute.of(Compute.Mode.COUNTED, ATM.processorMhz()), 1),
                nodes,
                new Console(out::writeBytes, err::writeBytes, Optional::empty));
    }

    private List<String> lines() {
        return out.toString(UTF_8).lines().toList();
    }

    @Test
    void eachNodeHasItsOwnStaticsAndWholeMarkedLines() throws InterruptedException {
        run("statics", 3);

        assertThat(lines()).containsExactlyInAnyOrder("[0] calls 1", "[1] calls 2", "[2] calls 3");
        assertThat(err.toString(UTF_8)).endsWith("[1] no line end\n");
    }

    @Test
    void aSeedRepeatsARunToTheNanosecond() throws InterruptedException {
        long ns = run("contend", 4);
        List<String> first = lines();

        assertThat(run("contend", 4)).isEqualTo(ns);
        assertThat(lines()).hasSize(4).isEqualTo(first);
    }

    @Test
    void theJvmsClocksAndSleepAreModelled() throws InterruptedException {
        run("clocks", 2);

        assertThat(lines()).containsExactlyInAnyOrder("[0] 1800 1800", "[1] 1800 1800");
    }

    @Test
    void aThreadThatSpinsOnAVolatileLetsItsSetterRun() throws InterruptedException {
        run("volatileFlag", 1);

        assertThat(lines()).containsExactly("[0] ready");
    }

    @Test
    void aThreadThatPollsAQueueLetsItsProducerRun() throws InterruptedException {
        run("polledQueue", 1);

        assertThat(lines()).containsExactly("[0] 7");
    }

    @Test
    void wholeArrayCallsCostByTheirLength() throws InterruptedException {
        run("wholeArrays", 1);

        assertThat(lines()).containsExactly("[0] 3.0 4 true true");
    }

    @Test
    void aParallelStreamRunsOnItsCallerAndMayUseSharedArrays() throws InterruptedException {
        long ns = run("parallelStream", 2);

        assertThat(lines()).containsExactlyInAnyOrder("[0] 9999 2000", "[1] 9999 2000");
        assertThat(run("parallelStream", 2)).isEqualTo(ns);
    }

    @Test
    void aRankThatClosesItsOutputSilencesNoOther() throws InterruptedException {
        run("closedOutput", 2);

        assertThat(lines()).containsExactly("[1] still here");
    }

    @Test
    void exitingWellEndsOneNodeWhichStillServesItsPages() throws InterruptedException {
        run("exitWell", 2);

        assertThat(lines()).containsExactly("[1] 7");
    }

    @Test
    void namesANodeThatEndsWithoutJoining() {
        System.setProperty("stories.absent", "true");

        assertThatThrownBy(() -> run("absent", 2))
                .hasMessage("rank 1 failed: it waits in Dsm.join() for rank 0, which ended without joining");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exception | rank 1 failed: java.io.IOException: boom | Stories.exception(
            abort     | rank 1 failed                                         | enough
            exit      | rank 1 failed                                         | exit status 3
            deadlock  | deadlock | ranks 0, 1: in lock() at Stories.deadlock(
            spin      | rank 1 spins on shared memory                         | at Stories.spin(
            latch     | blocks outside Pagewire, in await() at Stories.latch( | Dsm.startThread
            monitor   | blocks outside Pagewire                               | holds across a call of Pagewire
            ownThread | runs code on a thread of its own                      | at Stories.lambda
            """)
    void saysWhyAProgramCannotGoOn(String story, String cause, String detail) {
        assertThatThrownBy(() -> run(story, 2))
                .isInstanceOf(ExitException.class)
                .hasMessageContainingAll(cause, detail);
    }
}
