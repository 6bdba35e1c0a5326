package io.pagewire.bench.launch;

import io.pagewire.DsmConfig;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.bench.workloads.Scale;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose how the measured processes run. */
public final class LaunchOptions {
    @Option(names = "--quick", description = "Run one short batch of everything, only to see that it works.")
    private boolean quick;

    @Option(names = "--deployed", description = "Cross two namespaces at MTU 1,500, with Pagewire encrypting.")
    private boolean deployed;

    @Option(names = "--io", paramLabel = "IO", description = "Pagewire's sockets: auto (the default), epoll or nio.")
    private DsmConfig.@Nullable Io io;

    @Option(names = "--jdk", paramLabel = "HOME", description = "The JDK of the measured JVMs (default: this one).")
    private Path jdk = Path.of(System.getProperty("java.home"));

    @Option(names = "--jvm", paramLabel = "FLAG", description = "A flag for every measured JVM. May be repeated.")
    private List<String> jvmFlags = new ArrayList<>();

    public Scale scale() {
        return quick ? Scale.QUICK : Scale.FULL;
    }

    public boolean isDeployed() {
        return deployed;
    }

    String java() {
        Path java = jdk.resolve("bin/java");
        if (!Files.isExecutable(java)) throw new BadInputException("--jdk " + jdk + " has no bin/java");
        return java.toString();
    }

    List<String> flags() {
        return io == null
                ? jvmFlags
                : Tools.join(jvmFlags, List.of("-Ddsm.io=" + io.name().toLowerCase(Locale.ROOT)));
    }

    /** Returns a line that says what the figures were measured on. */
    public String describe() throws IOException {
        return "%s, %d cores, %s, JVM flags %s%s"
                .formatted(
                        Tools.run(List.of(java(), "--version"))
                                .lines()
                                .findFirst()
                                .orElse(jdk.toString()),
                        Runtime.getRuntime().availableProcessors(),
                        deployed ? "two namespaces at MTU 1,500" : "loopback",
                        flags(),
                        quick ? ", quick run (the figures mean nothing)" : "");
    }
}
