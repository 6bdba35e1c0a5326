package io.pagewire.bench.rivals;

import com.hazelcast.collection.IQueue;
import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;
import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import io.pagewire.bench.ranks.Driver;
import io.pagewire.bench.ranks.Orders;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A Hazelcast member: queues for messages and {@code IMap.lock}, since the CP lock needs a licence. No backups. */
public final class HazelcastRank extends GridMember {
    private static final int FIRST_PORT = 5701;

    private final HazelcastInstance instance;
    private final IMap<Integer, long[]> map;
    private final Map<Integer, IQueue<Object>> inboxes = new HashMap<>();
    private final Map<Integer, IQueue<Object>> outboxes = new HashMap<>();

    private HazelcastRank(Orders orders) throws InterruptedException {
        super(orders);
        instance = Hazelcast.newHazelcastInstance(config(orders));
        // Partitions are assigned on first use. With everyone there by then, none has to move.
        awaitUntil(() -> instance.getCluster().getMembers().size() == size());
        awaitUntil(() ->
                instance.getPartitionService().getPartitions().stream().allMatch(each -> each.getOwner() != null));
        map = instance.getMap("data");
        for (int other = 0; other < size(); other++) {
            inboxes.put(other, queue(other, rank()));
            outboxes.put(other, queue(rank(), other));
        }
    }

    public static void main(String[] args) {
        Orders orders = Orders.parse(args);
        Driver.run(() -> new HazelcastRank(orders), orders);
    }

    private static Config config(Orders orders) {
        Config config = new Config()
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.logging.type", "none")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.wait.seconds.before.join", "0")
                .setProperty("hazelcast.merge.first.run.delay.seconds", "1")
                .setProperty("hazelcast.merge.next.run.delay.seconds", "5");
        config.getSerializationConfig().setAllowUnsafe(true).setUseNativeByteOrder(true);
        config.getMapConfig("default").setBackupCount(0);
        config.getQueueConfig("default").setBackupCount(0);
        NetworkConfig network =
                config.getNetworkConfig().setPort(FIRST_PORT + orders.rank()).setPortAutoIncrement(false);
        network.getInterfaces().setEnabled(true).addInterface(orders.host());
        JoinConfig join = network.getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        String seed = orders.hosts().get(0) + ":" + FIRST_PORT;
        join.getTcpIpConfig().setEnabled(true).addMember(seed);
        if (orders.rank() != 0) join.getTcpIpConfig().setRequiredMember(seed);
        return config;
    }

    /** A queue lives with its reader, so that a message takes one trip. */
    private IQueue<Object> queue(int from, int to) {
        int partitionKey = IntStream.range(0, 100_000)
                .filter(key -> rankOfOwner("" + key) == to)
                .findFirst()
                .orElseThrow();
        return instance.getQueue(from + " to " + to + "@" + partitionKey);
    }

    private int rankOfOwner(Object key) {
        return instance.getPartitionService()
                        .getPartition(key)
                        .getOwner()
                        .getAddress()
                        .getPort()
                - FIRST_PORT;
    }

    @Override
    Object swap(int other, Object message) {
        Objects.requireNonNull(outboxes.get(other)).add(message);
        return take(Objects.requireNonNull(inboxes.get(other)));
    }

    @Override
    int ownerOf(int key) {
        return rankOfOwner(key);
    }

    @Override
    void lock(int key) {
        map.lock(key);
    }

    @Override
    void unlock(int key) {
        map.unlock(key);
    }

    @Override
    void put(int key, long[] value) {
        map.set(key, value);
    }

    @Override
    long @Nullable [] get(int key) {
        return map.get(key);
    }

    @Override
    Supplier<long[]> fetch(int key) {
        return map.getAsync(key).toCompletableFuture()::join;
    }
}
