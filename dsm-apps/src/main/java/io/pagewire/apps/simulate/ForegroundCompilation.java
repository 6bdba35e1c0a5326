package io.pagewire.apps.simulate;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Has HotSpot stop a thread while it compiles a method that the thread has found hot. A thread that waits uses no
 * processor time, so measured compute includes the interpreter only until a method is hot, not until it is compiled.
 */
final class ForegroundCompilation {
    /** The runtime and the JDK's own classes are left out: they would stop the simulation for long, and often. */
    private static final String DIRECTIVES = """
            [{match: "io/pagewire/apps/kernels/*.*", BackgroundCompilation: false},
             {match: ["io/pagewire/*.*", "java/*.*", "jdk/*.*", "sun/*.*", "org/agrona/*.*"],
              BackgroundCompilation: true},
             {match: "*.*", BackgroundCompilation: false}]
            """;

    private ForegroundCompilation() {}

    /** Lasts for the life of this JVM. */
    static void begin() {
        try {
            Path file = Files.createTempFile("dsm-directives", ".json");
            try {
                Files.writeString(file, DIRECTIVES);
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "compilerDirectivesAdd",
                                new Object[] {new String[] {file.toString()}},
                                new String[] {String[].class.getName()});
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JMException e) {
            System.err.println("dsm: measured compute includes more of this JVM's warm-up than it should: " + e);
        }
    }
}
