package io.pagewire.net.fabric.profile;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A small file of lines with {@code #} comments, as profiles and graphs are. */
public record TextFile(String name, String text) {
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_QUOTED = 60;
    private static final Pattern COMMENT = Pattern.compile("(^|\\s)#.*", Pattern.DOTALL);

    /** A line without its comment, and where it is, as {@code file:12}. */
    public record Line(String place, String text) {
        public ProfileException error(String cause) {
            return new ProfileException(place + ": " + cause);
        }
    }

    public static TextFile read(String path) {
        try (InputStream in = Files.newInputStream(Path.of(path))) {
            return read(path, in);
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new ProfileException(path + ": there is no such file", e);
        } catch (IOException e) {
            throw new ProfileException(path + ": cannot be read (" + e.getMessage() + ")", e);
        }
    }

    static TextFile read(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) throw new ProfileException(name + ": is longer than 16 MiB");
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0) throw new ProfileException(name + ": is not UTF-8 text; save it as that");
        return new TextFile(name, text.replace("\uFEFF", ""));
    }

    /** The lines that say something. */
    public List<Line> lines() {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (String line : text.lines().toList()) {
            number++;
            String plain = Normalizer.normalize(line, Normalizer.Form.NFKC);
            String content = COMMENT.matcher(plain).replaceFirst("").strip();
            if (!content.isEmpty()) lines.add(new Line(name + ":" + number, content));
        }
        return lines;
    }

    /** A user's text, fit for a message. */
    public static String quote(String text) {
        String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
        return "'" + shown.replaceAll("\\p{Cntrl}", " ") + "'";
    }
}
