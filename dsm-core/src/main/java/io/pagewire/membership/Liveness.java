package io.pagewire.membership;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.net.Transport;
import io.pagewire.wire.Post;
import java.time.Duration;

/**
 * Notices a node that has gone silent. Rank 0 watches all the others, and they watch rank 0.
 *
 * <p>Silence is counted in this node's own ticks, not in time. So when it was suspended itself, it does not wake to
 * declare everybody dead.
 */
public final class Liveness {
    /** The failure timeout, in ticks. */
    public static final int PATIENCE_TICKS = 20;

    private final Post post;
    private final Transport transport;
    private final Duration timeout;
    private final long tickNs;
    private final int firstWatched;
    private final long[] heardNs;
    private final int[] silentTicks;
    private final Runnable onTick;
    private long nextTickNs;

    public Liveness(Post post, Transport transport, Duration timeout, long nowNs, Runnable onTick) {
        this.post = post;
        this.transport = transport;
        this.timeout = timeout;
        this.onTick = onTick;
        tickNs = timeout.toNanos() / PATIENCE_TICKS;
        firstWatched = post.rank() == 0 ? 1 : 0;
        heardNs = new long[post.rank() == 0 ? post.nodes() : 1];
        silentTicks = new int[heardNs.length];
        nextTickNs = nowNs + tickNs;
    }

    /** Returns the nanoseconds until the next call, or throws if a node is lost. */
    public long poll(long nowNs) {
        if (nowNs - nextTickNs >= 0) {
            nextTickNs = nowNs + tickNs;
            for (int node = firstWatched; node < heardNs.length; node++) watch(node);
            onTick.run();
        }
        return nextTickNs - nowNs;
    }

    private void watch(int node) {
        if (!post.takeAddressed(node)) transport.ping(node);
        long lastNs = transport.lastHeardNs(node);
        silentTicks[node] = lastNs == heardNs[node] ? silentTicks[node] + 1 : 0;
        heardNs[node] = lastNs;
        if (silentTicks[node] >= PATIENCE_TICKS) {
            throw new DsmException(
                    Reason.NODE_LOST,
                    node,
                    "rank " + node + " is lost: rank " + post.rank() + " has not heard from it for "
                            + Rendezvous.describe(timeout) + " (DSM_FAILURE_TIMEOUT)");
        }
    }
}
