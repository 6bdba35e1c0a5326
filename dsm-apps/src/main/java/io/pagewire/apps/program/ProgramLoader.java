package io.pagewire.apps.program;

import java.net.URLClassLoader;
import java.util.Map;

/** Loads a program's classes from memory, and failing that from its class path. */
final class ProgramLoader extends URLClassLoader {
    private final Map<String, byte[]> compiled;

    ProgramLoader(Map<String, byte[]> compiled, ClassPath classPath) {
        super(classPath.urls(), ProgramLoader.class.getClassLoader());
        this.compiled = compiled;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = compiled.get(name);
        return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
    }
}
