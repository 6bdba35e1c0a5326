package io.pagewire.net.fabric.profile;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** Finds a profile's text, among the built-in ones or on disk. */
public final class ProfileFiles {
    /** The built-in profiles, in the order of listing. */
    public static final List<String> BUILT_IN =
            resource("index.txt").lines().stream().map(TextFile.Line::text).toList();

    private ProfileFiles() {}

    public static TextFile find(String nameOrPath) {
        if (BUILT_IN.contains(nameOrPath)) {
            return new TextFile(nameOrPath, resource(nameOrPath + ".profile").text());
        }
        if (!new File(nameOrPath).exists()) {
            throw new ProfileException(TextFile.quote(nameOrPath) + " is neither a file nor a built-in profile ("
                    + String.join(", ", BUILT_IN) + ")");
        }
        return TextFile.read(nameOrPath);
    }

    private static TextFile resource(String name) {
        try (InputStream in = Objects.requireNonNull(ProfileFiles.class.getResourceAsStream(name), name)) {
            return TextFile.read(name, in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
