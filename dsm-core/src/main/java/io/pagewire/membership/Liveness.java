package io.pagewire.membership;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.net.SocketAddresses;
import io.pagewire.net.Transport;
import io.pagewire.wire.Post;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Notices a node that has gone silent. Each node watches its parent and children in a tree under rank 0, and
 * any other for as long as it waits for an acknowledgement from there.
 *
 * <p>Silence is counted in this node's own ticks, not in time. So when it was suspended itself, it does not wake to
 * declare everybody dead.
 */
public final class Liveness {
    /** The failure timeout, in ticks. */
    public static final int PATIENCE_TICKS = 20;

    /** Longer, so that a node which has died is named by the tree first, and no path is blamed for it. */
    private static final int PATH_PATIENCE_TICKS = 30;

    /** Only resends test a path, and they back off to five a second. On a lossy one, many in a row go unanswered. */
    private static final long MIN_PATH_PATIENCE_NS = 6_000_000_000L;

    private static final int FAN_OUT = 16;

    private record Silence(long heardNs, int ticks) {}

    private final Post post;
    private final Transport transport;
    private final List<InetSocketAddress> members;
    private final Duration timeout;
    private final long tickNs;
    private final long pathPatienceTicks;
    private final int[] watched;
    private final long[] heardNs;
    private final int[] silentTicks;
    private final Runnable onTick;
    private final Map<Integer, Silence> awaited = new HashMap<>();
    private long nextTickNs;

    public Liveness(
            Post post,
            Transport transport,
            List<InetSocketAddress> members,
            Duration timeout,
            long nowNs,
            Runnable onTick) {
        this.members = members;
        this.post = post;
        this.transport = transport;
        this.timeout = timeout;
        this.onTick = onTick;
        tickNs = timeout.toNanos() / PATIENCE_TICKS;
        pathPatienceTicks = Math.max(PATH_PATIENCE_TICKS, (MIN_PATH_PATIENCE_NS + tickNs - 1) / tickNs);
        int rank = post.rank();
        watched = IntStream.concat(
                        rank == 0 ? IntStream.empty() : IntStream.of((rank - 1) / FAN_OUT),
                        IntStream.range(rank * FAN_OUT + 1, Math.min(post.nodes(), (rank + 1) * FAN_OUT + 1)))
                .toArray();
        heardNs = new long[watched.length];
        silentTicks = new int[heardNs.length];
        nextTickNs = nowNs + tickNs;
    }

    /** Returns the nanoseconds until the next call, or throws if a node is lost. */
    public long poll(long nowNs) {
        if (nowNs - nextTickNs >= 0) {
            nextTickNs = nowNs + tickNs;
            for (int index = 0; index < watched.length; index++) watch(index);
            BitSet owing = transport.awaited();
            awaited.keySet().removeIf(node -> !owing.get(node));
            owing.stream().forEach(this::watchPath);
            onTick.run();
        }
        return nextTickNs - nowNs;
    }

    private void watchPath(int node) {
        long lastNs = transport.lastHeardNs(node);
        Silence before = awaited.get(node);
        int ticks = before != null && before.heardNs() == lastNs ? before.ticks() + 1 : 0;
        awaited.put(node, new Silence(lastNs, ticks));
        if (ticks < pathPatienceTicks) return;
        throw new DsmException(
                Reason.NODE_LOST,
                node,
                "rank " + post.rank() + " at " + SocketAddresses.describe(members.get(post.rank()))
                        + " cannot reach rank "
                        + node + " at " + SocketAddresses.describe(members.get(node)) + ": no answer for "
                        + Rendezvous.describe(Duration.ofNanos(tickNs * pathPatienceTicks))
                        + ", though both are running. Every node must reach every other by UDP; see DSM_BIND");
    }

    private void watch(int index) {
        int node = watched[index];
        if (!post.takeAddressed(node)) transport.ping(node);
        long lastNs = transport.lastHeardNs(node);
        silentTicks[index] = lastNs == heardNs[index] ? silentTicks[index] + 1 : 0;
        heardNs[index] = lastNs;
        if (silentTicks[index] >= PATIENCE_TICKS) {
            throw new DsmException(
                    Reason.NODE_LOST,
                    node,
                    "rank " + node + " is lost: rank " + post.rank() + " has not heard from it for "
                            + Rendezvous.describe(timeout) + " (DSM_FAILURE_TIMEOUT)");
        }
    }
}
