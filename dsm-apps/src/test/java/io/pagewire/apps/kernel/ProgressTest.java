package io.pagewire.apps.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private long nowNs = Long.MAX_VALUE - 5;
    private final List<String> lines = new ArrayList<>();
    private final Progress progress = new Progress(() -> nowNs, lines::add);

    @Test
    void showsOneLineInEachIntervalAndNoneAtFirst() {
        nowNs += Progress.INTERVAL_NS - 1;
        progress.offer(() -> fail("the text is not needed yet"));
        nowNs += 1;
        progress.offer(() -> "first");
        progress.offer(() -> "too soon");
        nowNs += Progress.INTERVAL_NS;
        progress.offer(() -> "second");

        assertThat(lines).containsExactly("after 3 s: first", "after 6 s: second");
    }
}
