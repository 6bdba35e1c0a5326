package io.pagewire.bench.workloads;

import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.bench.members.Member;
import io.pagewire.bench.members.PagewireMember;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One process's place in a case. */
public final class Seat implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private final int rank;
    private final int processes;
    private final int port;
    private final boolean quick;
    private final UnaryOperator<DsmConfig.Builder> settings;
    private volatile @Nullable Dsm dsm;

    public Seat(int rank, int processes, int port, boolean quick, UnaryOperator<DsmConfig.Builder> settings) {
        this.rank = rank;
        this.processes = processes;
        this.port = port;
        this.quick = quick;
        this.settings = settings;
    }

    /** Returns a UDP port on loopback at which rank 0 can listen. */
    public static int freePort() throws IOException {
        try (DatagramChannel probe = DatagramChannel.open(StandardProtocolFamily.INET)) {
            return probe.bind(loopback(0)).socket().getLocalPort();
        }
    }

    static InetSocketAddress loopback(int port) throws IOException {
        return new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], port);
    }

    int rank() {
        return rank;
    }

    InetSocketAddress leader() throws IOException {
        return loopback(port);
    }

    public Scale scale() {
        return quick ? Scale.QUICK : Scale.FULL;
    }

    int scaled(int full) {
        return scale().of(full);
    }

    public Member member() {
        return new PagewireMember(dsm());
    }

    /** Returns this process's node. It joins on first use, so a baseline's JVM never starts the runtime. */
    Dsm dsm() {
        Dsm node = dsm;
        if (node == null) {
            node = Dsm.join(settings.apply(DsmConfig.fromEnvironment())
                    .nodes(processes)
                    .rank(rank)
                    .coordinator(LOOPBACK + ":" + port)
                    .build());
            dsm = node;
        }
        return node;
    }

    /** Ends the job, if there is one, without waiting for the other nodes. */
    public void abort(Throwable cause) {
        Dsm node = dsm;
        if (node != null) node.abort(cause);
    }

    @Override
    public void close() {
        Dsm node = dsm;
        if (node != null) node.close();
    }
}
