package io.pagewire.apps.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineMarkerTest {
    private final List<String> writes = new ArrayList<>();
    private final LineMarker marker =
            new LineMarker("> ".getBytes(ISO_8859_1), bytes -> writes.add(new String(bytes, ISO_8859_1)));

    private void write(String text) {
        marker.write(text.getBytes(ISO_8859_1), text.length());
    }

    @Test
    void holdsALineBackUntilItIsWhole() {
        write("on");
        write("e\n\ntw");
        write("o");
        marker.finish();
        marker.finish();

        assertThat(writes).containsExactly("> one\n> \n", "> two\n");
    }

    @Test
    void keepsBytesThatAreNotText() {
        write("\u00ff\0\r\u00c3\r\n");

        assertThat(writes).containsExactly("> \u00ff\0\r\u00c3\r\n");
    }

    @Test
    void breaksALineThatNeverEnds() {
        write("x".repeat(LineMarker.MAX_LINE_BYTES));
        assertThat(writes.size()).isZero();
        write("x");
        assertThat(writes.size()).isOne();
    }
}
