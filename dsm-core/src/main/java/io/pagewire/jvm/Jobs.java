package io.pagewire.jvm;

import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.node.Node;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The jobs that this JVM has joined. It stays up for them: a node that has left still serves its pages. */
public final class Jobs {
    /** The logger that says which launcher placed a node. */
    private static final String LAUNCHER_LOG = "io.pagewire.launcher";

    private static final Map<Node, Integer> PORT_OF = new ConcurrentHashMap<>();

    private static final long SIGNAL_CHECK_NS = 500_000_000;
    private static volatile @Nullable Node latest;
    private static volatile @Nullable Consumer<String> noteListener;

    /** The job that takes the place of real ones, while a program runs in a simulation. */
    static volatile @Nullable SimulatedJob standIn;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Jobs::onShutdown, "pagewire-shutdown"));
    }

    private Jobs() {}

    public static Dsm join(DsmConfig config) {
        SimulatedJob simulated = standIn;
        if (simulated != null) return simulated.join(config.toBuilder());
        announce(config);
        int port = config.coordinator().map(InetSocketAddress::getPort).orElse(0);
        PORT_OF.forEach((earlier, itsPort) -> {
            // An earlier job must be out of the way before its port can serve the next.
            if (itsPort == port && earlier.isLeaving()) earlier.awaitStop();
        });
        PORT_OF.keySet().removeIf(Node::isStopped);

        Node node = Hosts.join(config);
        PORT_OF.put(node, port);
        latest = node;
        Thread thread = Thread.currentThread();
        if (!(thread.getUncaughtExceptionHandler() instanceof Aborter)) {
            thread.setUncaughtExceptionHandler(new Aborter(thread.getUncaughtExceptionHandler()));
        }
        ((Aborter) thread.getUncaughtExceptionHandler()).add(node);
        return node;
    }

    public static void onLauncherNote(Consumer<String> listener) {
        noteListener = listener;
    }

    private static void announce(DsmConfig config) {
        String note = config.launcherNote().orElse(null);
        if (note == null) return;
        Consumer<String> listener = noteListener;
        if (listener != null) {
            listener.accept(note);
        } else if (config.isAloneAmongRanks()) {
            LoggerFactory.getLogger(LAUNCHER_LOG).warn(note);
        } else {
            LoggerFactory.getLogger(LAUNCHER_LOG).info(note);
        }
    }

    public static Optional<DsmException> lastFailure() {
        SimulatedJob simulated = standIn;
        Optional<Node> node = simulated == null
                ? Optional.ofNullable(latest)
                : simulated.node(simulated.simulation().hostOfCaller());
        return node.map(Node::failure);
    }

    /** The wait may be long, and a signal that comes during it cannot start a shutdown of its own. */
    private static void onShutdown() {
        while (!PORT_OF.isEmpty()) {
            boolean signalled = isShutdownBySignal();
            for (Node node : PORT_OF.keySet()) {
                if (signalled) node.abort(new IllegalStateException("its JVM was told to stop"));
                node.close();
            }
            PORT_OF.keySet().removeIf(node -> node.awaitStop(SIGNAL_CHECK_NS));
        }
    }

    /**
     * Ctrl-C must stop this JVM now, but a program that ends or calls {@code System.exit} waits for the other nodes.
     */
    private static boolean isShutdownBySignal() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().startsWith("java.lang.Terminator"));
    }
}
