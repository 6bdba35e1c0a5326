package io.pagewire.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Stats;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs {@code -Dseeds=N} random programs, from {@code -Dseed=S} on. A failure names the seed that replays it. */
class RandomProgramTest {
    private static final long FIRST_SEED = Long.getLong("seed", 1);
    private static final long SEEDS = Long.getLong("seeds", System.getProperty("seed") == null ? 1000 : 1);

    @Test
    void programsReadExactlyWhatHappensBeforeAllows() {
        long checkedReads = 0;
        long pagesPushed = 0;
        long homesMoved = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            RandomProgram program = new RandomProgram(seed);
            program.run();
            checkedReads += program.model.checkedReads();
            pagesPushed += program.stats.stream().mapToLong(Stats::pagesPushed).sum();
            homesMoved += program.stats.stream().mapToLong(Stats::homesMoved).sum();
        }
        System.out.printf(
                "seeds %d to %d: %d reads checked, %d pages pushed, %d homes moved%n",
                FIRST_SEED, FIRST_SEED + SEEDS - 1, checkedReads, pagesPushed, homesMoved);
        // The programs must really get to these paths.
        assertThat(List.of(checkedReads / 100, pagesPushed, homesMoved)).allMatch(count -> count >= SEEDS / 10);
    }

    @Test
    void sealedProgramsDoToo() {
        long checkedReads = 0;
        for (long seed = FIRST_SEED; seed <= FIRST_SEED + SEEDS / 10; seed++) {
            RandomProgram program = new RandomProgram(seed);
            program.run(settings -> settings.secret("the secret of a random program's nodes"));
            checkedReads += program.model.checkedReads();
        }
        assertThat(checkedReads).isGreaterThanOrEqualTo(SEEDS);
    }

    @Test
    void aSeedReplaysItsRun() {
        for (long seed = 1; seed <= 20; seed++) {
            assertThat(new RandomProgram(seed).run())
                    .as("seed %d", seed)
                    .isEqualTo(new RandomProgram(seed).run())
                    .isNotEqualTo(new RandomProgram(seed + 1).run());
        }
    }
}
