package io.pagewire.netns;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What multicast saves on real sockets, as the writer's network interface counts it. */
@EnabledOnOs(OS.LINUX)
class MulticastSavingTest {
    private static final long LIMIT_SECONDS = 120;

    @TempDir
    Path logs;

    @Test
    void shouldCutTheWritersBytesFivefoldWithSevenReaders() throws Exception {
        long unicastBytes = writersBytes(false);
        long multicastBytes = writersBytes(true);
        System.out.printf(
                "the writer sent %,d bytes by unicast and %,d with multicast: %.2f times fewer%n",
                unicastBytes, multicastBytes, (double) unicastBytes / multicastBytes);
        assertThat(multicastBytes).isBetween((long) OneWriter.STEPS * OneWriter.ARRAY_BYTES, unicastBytes / 5);
    }

    private long writersBytes(boolean multicast) throws IOException, InterruptedException {
        try (Lan lan = new Lan()) {
            lan.connect(OneWriter.NODES);
            List<Process> nodes = new ArrayList<>();
            for (int rank = 0; rank < OneWriter.NODES; rank++) {
                nodes.add(lan.start(rank, command(rank, multicast), log(rank)));
            }
            for (int rank = 0; rank < OneWriter.NODES; rank++) {
                Process node = nodes.get(rank);
                boolean hasSucceeded = node.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS) && node.exitValue() == 0;
                assertThat(hasSucceeded)
                        .as("rank %d, which wrote: %s", rank, Files.readString(log(rank)))
                        .isTrue();
            }
            return lan.bytesSent(0);
        }
    }

    private Path log(int rank) {
        return logs.resolve(rank + ".log");
    }

    private static List<String> command(int rank, boolean multicast) {
        return Lan.java(OneWriter.class, Integer.toString(rank), Boolean.toString(multicast));
    }
}
