package io.pagewire.netns;

import io.pagewire.Adaptation;
import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.SharedLongArray;
import io.pagewire.membership.Whereabouts;
import io.pagewire.net.secure.Secret;
import io.pagewire.net.udp.UdpHost;
import io.pagewire.net.udp.UdpOptions;
import io.pagewire.node.Node;
import io.pagewire.node.Tuning;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One node on a {@link Lan}. In each step rank 0 rewrites an array, and all others check every element. */
final class OneWriter {
    static final int NODES = 8;
    static final int STEPS = 40;
    static final int ARRAY_BYTES = 256 * 1024;

    private static final int PORT = 7000;
    private static final int IP_AND_UDP_HEADER_BYTES = 28;
    private static final long MEMORY_BYTES = 64 << 20;

    private OneWriter() {}

    /** Takes the rank, and whether to multicast. */
    public static void main(String[] args) throws IOException {
        int rank = Integer.parseInt(args[0]);
        DsmConfig.Builder config = DsmConfig.builder()
                .nodes(NODES)
                .rank(rank)
                .coordinator(Lan.address(0) + ":" + PORT)
                .joinTimeout(Duration.ofSeconds(60))
                .failureTimeout(Duration.ofSeconds(30));
        if (!Boolean.parseBoolean(args[1])) config.disable(Adaptation.MULTICAST);
        UdpOptions options = UdpOptions.DEFAULT
                .secret(Secret.of("a secret for the nodes on a test network"))
                .maxDatagramBytes(Lan.MTU - IP_AND_UDP_HEADER_BYTES)
                .localProcesses(NODES);
        UdpHost host = UdpHost.bind(new InetSocketAddress(Lan.address(rank), PORT), options);
        Tuning tuning = Tuning.forNodes(NODES, () -> MEMORY_BYTES);
        try (Dsm dsm = Node.join(
                host, config.build(), tuning, Whereabouts.at(new InetSocketAddress(Lan.address(0), PORT)), rank + 1)) {
            run(dsm, STEPS);
        }
        // A node serves its pages until all have left.
        host.enter();
        host.await(host::isStopped);
        host.exit();
    }

    static void run(Dsm dsm, int steps) {
        long[] written = new long[ARRAY_BYTES / Long.BYTES];
        long[] read = new long[written.length];
        SharedLongArray array = dsm.longArray("data", written.length);
        SplittableRandom random = new SplittableRandom(1);
        for (int step = 0; step < steps; step++) {
            for (int i = 0; i < written.length; i++) written[i] = random.nextLong();
            if (dsm.rank() == 0) array.set(0, written, 0, written.length);
            dsm.barrier();
            if (dsm.rank() != 0) {
                array.get(0, read, 0, read.length);
                if (!Arrays.equals(read, written)) throw new AssertionError("wrong contents in step " + step);
            }
            dsm.barrier();
        }
    }
}
