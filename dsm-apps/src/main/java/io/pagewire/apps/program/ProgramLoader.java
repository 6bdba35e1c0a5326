package io.pagewire.apps.program;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.util.Map;
import java.util.Optional;

/** Loads a program's classes from memory, and failing that from its class path. */
public final class ProgramLoader extends URLClassLoader {
    private final Map<String, byte[]> compiled;

    ProgramLoader(Map<String, byte[]> compiled, ClassPath classPath) {
        super(classPath.urls(), ProgramLoader.class.getClassLoader());
        this.compiled = compiled;
    }

    /** Returns the class file of one of the program's own classes, and nothing for any other. */
    public Optional<byte[]> ownClassFile(String name) {
        if (getParent().getResource(fileOf(name)) != null) return Optional.empty();
        return Optional.ofNullable(compiled.get(name)).or(() -> classFile(this, name));
    }

    /** Returns a class file from a loader's class path. */
    public static Optional<byte[]> classFile(ClassLoader loader, String name) {
        try (InputStream file = loader.getResourceAsStream(fileOf(name))) {
            return file == null ? Optional.empty() : Optional.of(file.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String fileOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = compiled.get(name);
        return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
    }
}
