package io.pagewire.apps.it;

import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The user's programs of the integration tests. The first argument chooses one; rank 1 is the one that goes wrong. */
public final class Scenarios {
    static final int LINES = 2000;

    /** Longer than any test waits. */
    private static final int FOR_EVER_SECONDS = 120;

    private static final int RANK = DsmConfig.fromEnvironment().build().rank().orElseThrow();

    private Scenarios() {}

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "echo" -> System.out.println(List.of(args).subList(1, args.length));
            case "settings" -> showSettings();
            case "input" -> System.out.println(System.in.readAllBytes().length);
            case "chatter" -> chatter();
            case "late-thread" -> new Thread(Scenarios::speakAfterMain).start();
            case "wait" -> waitWithAChild();
            case "idle" -> idle();
            case "before-join" -> failBeforeJoining(args[1]);
            default -> failAfterJoining(args[0], args[1]);
        }
    }

    private static void showSettings() {
        DsmConfig config = DsmConfig.fromEnvironment().build();
        System.out.println(List.of(
                RANK,
                config.nodes(),
                config.io(),
                config.failureTimeout(),
                config.joinTimeout(),
                System.getProperty("colour"),
                config.coordinator().orElseThrow().getHostString()));
    }

    private static void chatter() throws IOException {
        for (int i = 0; i < LINES; i++) {
            System.out.print("line " + i);
            System.out.flush();
            System.out.println(" of " + RANK + " " + "x".repeat(100));
        }
        System.err.write(new byte[] {(byte) 0xff, 0, '\r', '!'});
        System.err.flush();
    }

    private static void speakAfterMain() {
        sleep(300);
        System.out.println("still here");
    }

    private static void waitWithAChild() throws IOException {
        try (Dsm dsm = Dsm.join()) {
            Process child = new ProcessBuilder("sleep", "" + FOR_EVER_SECONDS).start();
            dsm.barrier();
            System.out.println("pids " + ProcessHandle.current().pid() + " " + child.pid());
            sleep(FOR_EVER_SECONDS * 1000L);
        }
    }

    private static void idle() throws InterruptedException {
        try (Dsm dsm = Dsm.join()) {
            System.out.println("joined");
            dsm.sleep(Duration.ofSeconds(FOR_EVER_SECONDS));
        }
    }

    private static void failBeforeJoining(String fault) throws Exception {
        if (RANK == 1) goWrong(fault);
        else Dsm.join().close();
    }

    private static void failAfterJoining(String others, String fault) throws Exception {
        try (Dsm dsm = Dsm.join()) {
            dsm.barrier();
            if (RANK != 1) {
                carryOn(dsm, others);
            } else if (fault.equals("abort")) {
                dsm.abort(new IllegalStateException("boom"));
            } else {
                goWrong(fault);
            }
        } finally {
            // The others learn that this node has left well before its exception gets out.
            if (RANK == 1 && fault.equals("throw-slowly")) sleep(1500);
        }
    }

    private static void carryOn(Dsm dsm, String how) {
        switch (how) {
            case "barrier" -> dsm.barrier();
            case "wrapped" -> CompletableFuture.runAsync(dsm::barrier).join();
            case "compute" -> sleep(FOR_EVER_SECONDS * 1000L);
            case "swallow" ->
                CompletableFuture.runAsync(dsm::barrier)
                        .exceptionally(failure -> null)
                        .join();
            case "catch-and-exit" -> {
                try {
                    dsm.barrier();
                } catch (DsmException e) {
                    System.exit(9);
                }
            }
            default -> throw new IllegalArgumentException(how);
        }
    }

    private static void goWrong(String fault) throws Exception {
        switch (fault) {
            case "throw", "throw-slowly" -> throw new IOException("boom");
            case "thread" -> {
                new Thread(() -> Arrays.asList(1).get(7)).start();
                sleep(FOR_EVER_SECONDS * 1000L);
            }
            case "exit" -> System.exit(3);
            case "kill" ->
                new ProcessBuilder(
                                "sh", "-c", "kill -9 " + ProcessHandle.current().pid())
                        .start()
                        .waitFor();
            case "return" -> System.out.println("leaving early");
            default -> throw new IllegalArgumentException(fault);
        }
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
