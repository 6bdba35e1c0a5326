package io.pagewire.apps.program;

import io.pagewire.apps.kernel.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jars and folders that a program needs beside Pagewire's own. */
public record ClassPath(List<Path> entries) {
    public static final ClassPath EMPTY = new ClassPath(List.of());

    /**
     * Reads a class path as {@code java} does, where {@code lib/*} stands for the jars in {@code lib}.
     *
     * @throws BadInputException if an entry does not exist
     */
    public static ClassPath parse(String text) {
        return new ClassPath(Arrays.stream(text.split(File.pathSeparator, -1))
                .flatMap(entry -> expand(entry).stream())
                .toList());
    }

    private static List<Path> expand(String entry) {
        boolean wildcard = new File(entry).getName().equals("*");
        Path path = Path.of(wildcard ? entry.substring(0, entry.length() - 1) : entry);
        if (!Files.exists(path)) throw new BadInputException(path + ": no such file or folder on the class path");
        if (!wildcard) return List.of(path.toAbsolutePath());
        try (Stream<Path> files = Files.list(path.toAbsolutePath())) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new BadInputException(path + ": not a folder that can be read", e);
        }
    }

    /** Returns the value of a {@code -cp} option: this JVM's own class path, and then these entries. */
    public String afterOwn() {
        return Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        entries.stream().map(Path::toString))
                .collect(Collectors.joining(File.pathSeparator));
    }

    ClassPath withFirst(Path entry) {
        return new ClassPath(Stream.concat(Stream.of(entry), entries.stream()).toList());
    }

    URL[] urls() {
        return entries.stream().map(ClassPath::url).toArray(URL[]::new);
    }

    private static URL url(Path entry) {
        try {
            return entry.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
