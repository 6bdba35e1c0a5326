package io.pagewire.apps.program;

import io.pagewire.apps.kernel.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A main class that is known to exist, with everything that it needs to run. */
public final class JavaProgram {
    private final String mainClass;
    private final List<String> arguments;
    private final Map<String, byte[]> compiled;
    private final ClassPath classPath;

    private JavaProgram(String mainClass, List<String> arguments, Map<String, byte[]> compiled, ClassPath classPath) {
        this.mainClass = mainClass;
        this.arguments = List.copyOf(arguments);
        this.compiled = compiled;
        this.classPath = classPath;
    }

    /**
     * Finds a compiled program.
     *
     * @throws BadInputException if the class or its main method is missing
     */
    public static JavaProgram ofClass(String mainClass, ClassPath classPath, List<String> arguments) {
        MainMethod.of(mainClass, new ProgramLoader(Map.of(), classPath));
        return new JavaProgram(mainClass, arguments, Map.of(), classPath);
    }

    /**
     * Compiles a source file. Its main class is the one named after the file, or else the first with a main method.
     *
     * @throws BadInputException if the file is missing, does not compile or has no main method
     */
    public static JavaProgram ofSource(Path file, ClassPath classPath, List<String> arguments) {
        Map<String, byte[]> compiled = SourceCompiler.compile(file, classPath);
        ClassLoader loader = new ProgramLoader(compiled, classPath);
        String mainClass = compiled.keySet().stream()
                .sorted(Comparator.comparing(
                                (String name) -> !("." + name + ".java").endsWith("." + file.getFileName()))
                        .thenComparing(name -> name.contains("$")))
                .filter(name -> MainMethod.find(name, loader).isPresent())
                .findFirst()
                .orElseThrow(() -> MainMethod.missingFrom(file.toString()));
        return new JavaProgram(mainClass, arguments, compiled, classPath);
    }

    public String mainClass() {
        return mainClass;
    }

    public List<String> arguments() {
        return arguments;
    }

    /** Writes what was compiled below a folder, and returns the class path on which another JVM finds the program. */
    public ClassPath exportTo(Path folder) throws IOException {
        for (Map.Entry<String, byte[]> type : compiled.entrySet()) {
            Path file = folder.resolve(ProgramLoader.fileOf(type.getKey()));
            Files.createDirectories(file.getParent());
            Files.write(file, type.getValue());
        }
        return compiled.isEmpty() ? classPath : classPath.withFirst(folder);
    }

    /** Runs the program on this thread. Its loader stays open, because its other threads may outlive main. */
    public void runHere() throws Throwable {
        runWith(newLoader());
    }

    public ProgramLoader newLoader() {
        return new ProgramLoader(compiled, classPath);
    }

    /** Runs the program on this thread, from a loader that has its classes. */
    public void runWith(ClassLoader loader) throws Throwable {
        Thread.currentThread().setContextClassLoader(loader);
        MainMethod.of(mainClass, loader).call(arguments);
    }
}
