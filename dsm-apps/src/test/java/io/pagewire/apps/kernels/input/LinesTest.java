package io.pagewire.apps.kernels.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.apps.kernel.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinesTest {
    @TempDir
    private Path folder;

    private static List<String> read(Path file, int maxMebibytes) {
        List<String> lines = new ArrayList<>();
        Lines.read(file, maxMebibytes, text -> lines.add(text.line() + ":" + text.value()));
        return lines;
    }

    private Path packed(String text) throws IOException {
        Path file = folder.resolve("sample.GZ");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(UTF_8));
        }
        return file;
    }

    @Test
    void numbersLinesUnderMixedEndings() throws IOException {
        Path file = Files.writeString(folder.resolve("sample"), "\uFEFFa\r\n\r\n b\tc \rd\n\n\re");

        assertThat(read(file, 1)).containsExactly("1:a", "3:b c", "4:d", "7:e");
    }

    /** Lines of five characters meet the end of the buffer at every offset, also between CR and LF. */
    @Test
    void joinsLinesAcrossBuffers() throws IOException {
        List<String> lines = read(Files.writeString(folder.resolve("sample"), "abc\r\n".repeat(100_000)), 1);

        assertThat(lines).hasSize(100_000).endsWith("100000:abc").allMatch(line -> line.endsWith(":abc"));
    }

    @Test
    void unpacksGzipAndNoticesDamage() throws IOException {
        Path file = packed("a\nb\n");
        assertThat(read(file, 1)).containsExactly("1:a", "2:b");

        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 9));
        assertThatThrownBy(() -> read(file, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cut short");

        Files.writeString(file, "plain text");
        assertThatThrownBy(() -> read(file, 1))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("GZIP");
    }

    @Test
    void boundsWhatASmallArchiveUnpacksTo() throws IOException {
        Path file = packed("0".repeat(17 << 20));

        assertThatThrownBy(() -> read(file, 1)).hasMessageContaining("larger than 1 MiB");
        assertThatThrownBy(() -> read(file, 100)).hasMessageContaining(":1: the line is longer than 16 MiB");
    }
}
