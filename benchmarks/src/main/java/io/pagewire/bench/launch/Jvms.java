package io.pagewire.bench.launch;

import io.pagewire.DsmConfig;
import io.pagewire.apps.launch.NodeJvm;
import io.pagewire.bench.ranks.PagewireRank;
import io.pagewire.bench.ranks.ThreadRanks;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The command lines of the systems that run on a JVM. Each has its own class path, and the flags of {@code dsm run}.
 */
final class Jvms {
    private static final String RIVALS = "io.pagewire.bench.rivals.";

    /** The data grids are much faster in bulk when their heap neither grows nor faults. */
    private static final List<String> FIXED_HEAP = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

    /** The packages that Hazelcast's and Ignite's documentation ask to have opened. */
    private static final List<String> OPENED = Tools.words("java.base/jdk.internal.access java.base/jdk.internal.misc"
            + " java.base/jdk.internal.ref java.base/sun.nio.ch java.base/sun.util.calendar java.base/java.io"
            + " java.base/java.nio java.base/java.net java.base/java.util java.base/java.util.concurrent"
            + " java.base/java.util.concurrent.locks java.base/java.util.concurrent.atomic java.base/java.lang"
            + " java.base/java.lang.invoke java.base/java.math java.base/java.time java.base/java.text"
            + " java.base/sun.reflect.generics.reflectiveObjects java.sql/java.sql java.management/sun.management"
            + " java.management/com.sun.jmx.mbeanserver jdk.internal.jvmstat/sun.jvmstat.monitor"
            + " jdk.management/com.sun.management.internal");

    private final LaunchOptions options;
    private final Path work;

    /** The profile {@code peers} leaves this project's classes here, and a folder of jars for each peer. */
    private final Path peers = Launcher.home().resolve("peers");

    Jvms(LaunchOptions options, Path work) {
        this.options = options;
        this.work = work;
    }

    boolean has(Contender system) {
        return system == Contender.PAGEWIRE || system == Contender.THREADS || Files.isDirectory(jarsOf(system));
    }

    static String mainOf(Contender system) {
        return switch (system) {
            case PAGEWIRE -> PagewireRank.class.getName();
            case THREADS -> ThreadRanks.class.getName();
            case PCJ, PCJ_CDS -> RIVALS + "PcjRank";
            case HAZELCAST -> RIVALS + "HazelcastRank";
            case IGNITE -> RIVALS + "IgniteRank";
            case MPI -> throw new IllegalArgumentException("MPI has no main class");
        };
    }

    /** Returns the command up to the main class. */
    List<String> command(Contender system, boolean onlyStarts, List<String> extraFlags) {
        List<String> flags = new ArrayList<>(List.of("-Djava.io.tmpdir=" + work));
        String classPath = System.getProperty("java.class.path");
        if (system == Contender.PAGEWIRE) {
            flags.addAll(DsmConfig.jvmOptions());
        } else if (system != Contender.THREADS) {
            classPath = peers.resolve("benchmarks-peers.jar")
                    + File.pathSeparator
                    + jarsOf(system).resolve("*");
            flags.add("-Djava.net.preferIPv4Stack=true");
            if (!onlyStarts) flags.addAll(FIXED_HEAP);
        }
        if (system == Contender.HAZELCAST || system == Contender.IGNITE) {
            flags.addAll(List.of("--add-modules=java.se", "-DIGNITE_QUIET=true"));
            OPENED.forEach(each -> flags.add("--add-opens=" + each + "=ALL-UNNAMED"));
        }
        flags.addAll(extraFlags);
        flags.addAll(options.flags());
        List<String> command = new ArrayList<>(NodeJvm.command(flags, System.getenv()));
        command.set(0, options.java());
        return Tools.join(command, List.of("-cp", classPath));
    }

    private Path jarsOf(Contender system) {
        return peers.resolve((system == Contender.PCJ_CDS ? Contender.PCJ : system).toString());
    }
}
