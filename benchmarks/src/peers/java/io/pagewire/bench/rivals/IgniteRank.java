package io.pagewire.bench.rivals;

import io.pagewire.bench.ranks.Driver;
import io.pagewire.bench.ranks.Orders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.IgniteMessaging;
import org.apache.ignite.Ignition;
import org.apache.ignite.cache.CacheAtomicityMode;
import org.apache.ignite.cache.affinity.Affinity;
import org.apache.ignite.cluster.ClusterNode;
import org.apache.ignite.configuration.CacheConfiguration;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.logger.NullLogger;
import org.apache.ignite.spi.communication.tcp.TcpCommunicationSpi;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;
import org.jspecify.annotations.Nullable;

/** An Ignite server node: {@code IgniteMessaging} for messages, and {@code cache.lock}. No backups. */
public final class IgniteRank extends GridMember {
    private static final int FIRST_DISCOVERY_PORT = 47500;
    private static final int FIRST_COMMUNICATION_PORT = 47100;
    private static final String RANK = "rank";
    private static final String READY = "ready";

    private final Ignite ignite;
    private final IgniteMessaging[] outboxes;
    private final long[] swaps;

    /** Two for each sender, used in turn, since one message may overtake the one before it. */
    private final List<BlockingQueue<Object>> inboxes = new ArrayList<>();

    private @Nullable Caches caches;
    private @Nullable Lock held;

    /** Locks need a transactional cache. The rest is faster in an atomic one. */
    private record Caches(
            IgniteCache<Integer, long[]> locked, IgniteCache<Integer, long[]> plain, Affinity<Integer> affinity) {}

    private IgniteRank(Orders orders) throws InterruptedException {
        super(orders);
        ignite = Ignition.start(configuration(orders));
        for (int topic = 0; topic < 2 * size(); topic++) {
            BlockingQueue<Object> inbox = new LinkedBlockingQueue<>();
            inboxes.add(inbox);
            ignite.message().localListen(topic, (sender, message) -> inbox.add(message));
        }
        Set<Object> ready = ConcurrentHashMap.newKeySet();
        ignite.message().localListen(READY, (sender, message) -> {
            ready.add(message);
            return true;
        });
        awaitUntil(() -> ignite.cluster().nodes().size() == size());
        // A message that nobody listens to yet is lost. Whoever has been heard is listening, and hears the last of
        // these.
        awaitUntil(() -> {
            boolean heardAll = ready.size() == size();
            ignite.message().send(READY, rank());
            return heardAll;
        });
        swaps = new long[size()];
        outboxes = new IgniteMessaging[size()];
        Arrays.setAll(
                outboxes,
                rank -> ignite.message(ignite.cluster()
                        .forNodes(ignite.cluster().forAttribute(RANK, rank).nodes())));
    }

    public static void main(String[] args) {
        System.setProperty("IGNITE_UPDATE_NOTIFIER", "false");
        System.setProperty("IGNITE_NO_ASCII", "true");
        System.setProperty("IGNITE_PERFORMANCE_SUGGESTIONS_DISABLED", "true");
        Orders orders = Orders.parse(args);
        Driver.run(() -> new IgniteRank(orders), orders);
    }

    private static IgniteConfiguration configuration(Orders orders) {
        TcpDiscoverySpi discovery = new TcpDiscoverySpi()
                .setLocalPort(FIRST_DISCOVERY_PORT + orders.rank())
                .setLocalPortRange(0)
                .setReconnectDelay(100)
                .setIpFinder(new TcpDiscoveryVmIpFinder()
                        .setAddresses(List.of(orders.hosts().get(0) + ":" + FIRST_DISCOVERY_PORT)));
        TcpCommunicationSpi communication = new TcpCommunicationSpi();
        communication.setLocalPort(FIRST_COMMUNICATION_PORT + orders.rank());
        // Left at 32 KiB, these would switch off the kernel's own sizing.
        communication.setSocketReceiveBuffer(0);
        communication.setSocketSendBuffer(0);
        return new IgniteConfiguration()
                .setLocalHost(orders.host())
                .setUserAttributes(Map.of(RANK, orders.rank()))
                .setWorkDirectory(System.getProperty("java.io.tmpdir"))
                .setGridLogger(new NullLogger())
                .setMetricsLogFrequency(0)
                .setConnectorConfiguration(null)
                .setClientConnectorConfiguration(null)
                .setDiscoverySpi(discovery)
                .setCommunicationSpi(communication);
    }

    /**
     * Made when all nodes are there, the caches have their final affinity at once, and the start does not pay for them.
     */
    private Caches caches() {
        if (caches == null) {
            caches = new Caches(
                    cache("locked", CacheAtomicityMode.TRANSACTIONAL),
                    cache("plain", CacheAtomicityMode.ATOMIC),
                    ignite.affinity("plain"));
        }
        return caches;
    }

    private IgniteCache<Integer, long[]> cache(String name, CacheAtomicityMode mode) {
        return ignite.getOrCreateCache(new CacheConfiguration<Integer, long[]>(name)
                .setAtomicityMode(mode)
                .setBackups(0));
    }

    private IgniteCache<Integer, long[]> cache() {
        return held == null ? caches().plain() : caches().locked();
    }

    @Override
    Object swap(int other, Object message) {
        int turn = (int) (swaps[other]++ % 2);
        outboxes[other].send(2 * rank() + turn, message);
        return take(inboxes.get(2 * other + turn));
    }

    @Override
    int ownerOf(int key) {
        ClusterNode owner = Objects.requireNonNull(caches().affinity().mapKeyToNode(key));
        return Objects.requireNonNull(owner.<Integer>attribute(RANK));
    }

    @Override
    void lock(int key) {
        held = caches().locked().lock(key);
        held.lock();
    }

    @Override
    void unlock(int key) {
        Objects.requireNonNull(held).unlock();
        held = null;
    }

    @Override
    void put(int key, long[] value) {
        cache().put(key, value);
    }

    @Override
    long @Nullable [] get(int key) {
        return cache().get(key);
    }

    @Override
    Supplier<long[]> fetch(int key) {
        return cache().getAsync(key)::get;
    }
}
