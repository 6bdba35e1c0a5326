package io.pagewire.apps.launch;

import io.pagewire.DsmConfig;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The settings that place the nodes of a job on this machine. */
record NodeSettings(int nodes, String coordinator, String job) {
    private static final String LOOPBACK = "127.0.0.1";

    private static final int PORT_ATTEMPTS = 100;

    /** How long one JVM may take to start on a busy machine. */
    private static final long START_SECONDS = 2;

    /** As properties these would override the variables that each node is given. */
    private static final Set<String> PLACING =
            Set.of("dsm.nodes", "dsm.rank", "dsm.coordinator", "dsm.job", "dsm.bind");

    /** Places a new job, and checks the settings that its nodes will inherit, so that a bad one is reported once. */
    static NodeSettings forNewJob(int nodes) throws IOException {
        String coordinator = LOOPBACK + ":" + freePort();
        DsmConfig.fromEnvironment()
                .nodes(nodes)
                .rank(0)
                .coordinator(coordinator)
                .bind("")
                .build();
        return new NodeSettings(nodes, coordinator, UUID.randomUUID().toString());
    }

    private static int freePort() throws IOException {
        for (int attempt = 1; ; attempt++) {
            int port = DsmConfig.FIRST_CHOSEN_PORT + ThreadLocalRandom.current().nextInt(DsmConfig.CHOSEN_PORTS);
            try (DatagramSocket socket = new DatagramSocket(port, InetAddress.getAllByName(LOOPBACK)[0])) {
                return socket.getLocalPort();
            } catch (BindException e) {
                if (attempt == PORT_ATTEMPTS) throw e;
            }
        }
    }

    /** Adds a node's settings to the variables that it inherits. */
    void place(int rank, Map<String, String> variables) {
        variables.put("DSM_NODES", Integer.toString(nodes));
        variables.put("DSM_RANK", Integer.toString(rank));
        variables.put("DSM_COORDINATOR", coordinator);
        variables.put("DSM_JOB", job);
        // It is meant for a node that has a host to itself.
        variables.remove("DSM_BIND");
        // The default suits a machine for each node. Here their JVMs share one, and start one after another.
        long joinSeconds = DsmConfig.builder().nodes(1).build().joinTimeout().toSeconds() + START_SECONDS * nodes;
        variables.putIfAbsent("DSM_JOIN_TIMEOUT", joinSeconds + "s");
    }

    /** Returns the JVM options that pass on the launcher's {@code dsm.*} properties. */
    static List<String> inherited(Properties properties) {
        return properties.stringPropertyNames().stream()
                .filter(name -> name.startsWith("dsm.") && !PLACING.contains(name))
                .sorted()
                .map(name -> "-D" + name + "=" + properties.getProperty(name))
                .toList();
    }
}
