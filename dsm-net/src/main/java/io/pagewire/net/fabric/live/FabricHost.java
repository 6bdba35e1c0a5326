package io.pagewire.net.fabric.live;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Host;
import io.pagewire.net.Machine;
import io.pagewire.net.secure.SealedPort;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A host whose datagrams all pass through a {@link Router}. It runs on another host, real or simulated. */
public final class FabricHost implements Host, Timing.Source {
    /** Where the node that registered as rank 0 is found. */
    public static final InetSocketAddress RANK_ZERO = FabricPort.addressOf(0);

    /** Makes the exception for trouble with the fabric: thrown by {@link #attach}, or later told to the machine. */
    public interface Failures {
        RuntimeException of(String trouble, boolean wasSeated);
    }

    /** More is stolen while a debt is paid. What is left after so many rounds is paid at the next call. */
    private static final int MAX_ROUNDS_OF_DEBT = 64;

    private final Host host;
    private final Attachment attachment;
    private final FabricPort port;

    /** Seals from node to node, so that the router passes on only what it cannot read. */
    private final @Nullable SealedPort sealed;

    /** The thread that joined, and those that were forked here and have not ended. */
    private int threads = 1;

    /** The threads between {@link #enter} and {@link #exit}, waiting or not. */
    private int callers;

    /** The port's last send when the present owner became that. */
    private long sentBeforeNs;

    private FabricHost(Host host, Attachment attachment, FabricPort port) {
        this.host = host;
        this.attachment = attachment;
        this.port = port;
        sealed = host.port() instanceof SealedPort toRouter ? toRouter.sealAlso(port) : null;
    }

    /**
     * Starts the host, and registers with the router. If that fails, the host has stopped when this throws.
     *
     * @param key a number that no other node has chosen
     * @param joinTimeoutNs how long to wait for a router that is busy with another job
     */
    public static FabricHost attach(
            Host host, InetSocketAddress router, Applicant applicant, long key, long joinTimeoutNs, Failures failures) {
        Attachment attachment = new Attachment(host, router, applicant, key, joinTimeoutNs, failures);
        host.start(attachment);
        host.enter();
        try {
            host.await(() -> attachment.port() != null || host.isStopped());
            FabricPort port = attachment.port();
            if (port == null) throw attachment.refusal();
            return new FabricHost(host, attachment, port);
        } finally {
            host.exit();
        }
    }

    /** Gives the node the place of its rank in the model, and begins to measure. Not for the owner. */
    public void onJoined(int rank) {
        host.enter();
        try {
            attachment.onJoined(rank);
        } finally {
            host.exit();
        }
    }

    @Override
    public Optional<Timing> fabricTiming() {
        return Optional.of(timing());
    }

    Timing timing() {
        host.enter();
        try {
            return new Timing(port.terms().profile(), port.terms().slowdown(), attachment.lateness());
        } finally {
            host.exit();
        }
    }

    @Override
    public DatagramPort port() {
        return sealed == null ? port : sealed;
    }

    @Override
    public void start(Machine machine) {
        enter();
        try {
            attachment.start(sealed == null ? machine : sealed.around(machine));
        } finally {
            exit();
        }
    }

    @Override
    public boolean isStopped() {
        return host.isStopped();
    }

    @Override
    public long nanoTime() {
        return host.nanoTime();
    }

    /** The thread has computed at full speed, and now waits for as long as the modelled one was interrupted. */
    @Override
    public void enter() {
        host.enter();
        for (int round = 0; round < MAX_ROUNDS_OF_DEBT; round++) {
            long stolenNs = port.processor.takeStolenNs();
            if (stolenNs == 0) break;
            attachment.holdUntil(port.processor, attachment.uplink.nowNs() + stolenNs);
        }
        countCallers(1);
        sentBeforeNs = port.sentNs();
    }

    /** The thread goes on when the overhead of what was sent during its call has passed. */
    @Override
    public void exit() {
        try {
            attachment.flush();
            if (port.sentNs() != sentBeforeNs) attachment.holdUntil(port.processor, port.sentNs());
        } finally {
            countCallers(-1);
            host.exit();
        }
    }

    private void countCallers(int more) {
        callers += more;
        // A thread that the program started by itself is seen only while it calls.
        attachment.setThreads(port.processor, callers, Math.max(callers == 0 ? 1 : 0, threads - callers));
    }

    @Override
    public void await(BooleanSupplier condition) {
        long beforeNs = sentBeforeNs;
        host.await(afterReading(condition));
        sentBeforeNs = beforeNs;
    }

    @Override
    public boolean await(BooleanSupplier condition, long timeoutNs) throws InterruptedException {
        long beforeNs = sentBeforeNs;
        try {
            return host.await(afterReading(condition), timeoutNs) || condition.getAsBoolean();
        } finally {
            sentBeforeNs = beforeNs;
        }
    }

    private BooleanSupplier afterReading(BooleanSupplier condition) {
        return () -> !attachment.isReading() && condition.getAsBoolean();
    }

    @Override
    public Object currentThread() {
        return host.currentThread();
    }

    @Override
    public void fork(String name, Runnable body) {
        host.fork(name, () -> {
            countThreads(1);
            try {
                body.run();
            } finally {
                countThreads(-1);
            }
        });
    }

    private void countThreads(int more) {
        host.enter();
        try {
            threads += more;
            countCallers(0);
        } finally {
            host.exit();
        }
    }
}
