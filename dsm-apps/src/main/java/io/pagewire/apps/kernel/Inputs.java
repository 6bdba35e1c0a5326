package io.pagewire.apps.kernel;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Checks of the user's input. Each throws {@link BadInputException}. */
public final class Inputs {
    private static final double GIB = 1 << 30;

    private Inputs() {}

    /** Requires an option to lie between two bounds, both included. */
    public static void requireRange(String option, long value, long min, long max) {
        if (value < min || value > max) {
            throw new BadInputException(option + " is " + value + ", but must be from " + min + " to " + max);
        }
    }

    /** Requires a regular file that can be read. A pipe would not do, since every node reads the file. */
    public static void requireFile(Path file) {
        if (!Files.exists(file)) throw new BadInputException(file + ": no such file");
        if (!Files.isRegularFile(file)) throw new BadInputException(file + ": not a regular file");
        if (!Files.isReadable(file)) throw new BadInputException(file + ": permission denied");
    }

    /** Refuses a problem that is larger than this machine's or container's memory. */
    public static void requireMemory(String problem, double bytes) {
        // Asking the operating system loads many classes, which a small run should not wait for.
        if (bytes <= Runtime.getRuntime().maxMemory()) return;
        long available =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        requireAtMost(problem, bytes, "this machine", available);
    }

    static void requireHeap(String problem, double bytes) {
        requireAtMost(problem, bytes, "a node's heap", Runtime.getRuntime().maxMemory());
    }

    private static void requireAtMost(String problem, double bytes, String place, long available) {
        if (bytes > available) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "%s needs %,.1f GiB of memory, but %s has %,.1f GiB",
                    problem,
                    bytes / GIB,
                    place,
                    available / GIB));
        }
    }
}
