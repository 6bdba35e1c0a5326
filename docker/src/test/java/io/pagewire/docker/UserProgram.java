package io.pagewire.docker;

import io.pagewire.Dsm;
import io.pagewire.Reduction;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** A user's program. Its first argument says what it does. */
public final class UserProgram {
    static final String STOP_FILE = "/tmp/stop";
    private static final int MAX_ROUNDS = 3000;

    private UserProgram() {}

    /** Packs this class alone, and returns the jar's absolute path. */
    static String jar() throws IOException {
        String entry = UserProgram.class.getName().replace('.', '/') + ".class";
        Path jar = Path.of("target", "user program.jar").toAbsolutePath();
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                InputStream bytes = UserProgram.class.getResourceAsStream("/" + entry)) {
            out.putNextEntry(new JarEntry(entry));
            bytes.transferTo(out);
        }
        jar.toFile().setReadable(true, false);
        return jar.toString();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "describe" -> describe(List.of(args));
            case "count" -> countUntilStopped();
            case "fail-late" -> failAfterTheJob();
            case "fail-early" -> failBeforeTheJoin();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    /** Rank 0 speaks well after the others have ended. */
    private static void describe(List<String> arguments) throws Exception {
        long nodes;
        try (Dsm dsm = Dsm.join()) {
            nodes = dsm.allReduce(1L, Reduction.SUM);
            if (dsm.rank() != 0) return;
        }
        Thread.sleep(1500);
        byte[] secret = Files.readAllBytes(Path.of(System.getenv("DSM_SECRET_FILE")));
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(secret);
        System.out.println(nodes + " nodes got " + arguments);
        System.out.println("digest " + HexFormat.of().formatHex(digest));
    }

    /** All nodes add to one counter in rounds, until one of them finds the stop file. */
    private static void countUntilStopped() throws InterruptedException {
        try (Dsm dsm = Dsm.join()) {
            dsm.barrier();
            System.out.println("counting");
            long rounds = 0;
            do {
                dsm.longArray("count", 1).getAndAdd(0, 1);
                dsm.sleep(Duration.ofMillis(50));
            } while (++rounds < MAX_ROUNDS
                    && dsm.allReduce(Files.exists(Path.of(STOP_FILE)) ? 1L : 0L, Reduction.MAX) == 0);
            System.out.println(
                    "missing " + (rounds * dsm.size() - dsm.longArray("count").get(0)));
        }
    }

    /** Rank 0 has succeeded by then, and never hears of it from the runtime. */
    private static void failAfterTheJob() throws InterruptedException {
        try (Dsm dsm = Dsm.join()) {
            if (dsm.rank() == 0) return;
        }
        Thread.sleep(1500);
        System.exit(7);
    }

    private static void failBeforeTheJoin() {
        if (!System.getenv("DSM_RANK").equals("0")) throw new IllegalStateException("not today");
        Dsm.join().close();
    }
}
