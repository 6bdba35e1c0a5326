package io.pagewire.docker;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HostConfig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.lifecycle.Startables;

/** The containers of one job on an internal network, each with a read-only root, no capabilities and 512 MiB. */
final class Cluster implements AutoCloseable {
    private static final long MEMORY_BYTES = 512L << 20;

    private final Network network = Network.builder()
            .createNetworkCmdModifier(command -> command.withInternal(true))
            .build();
    private final Map<String, String> settings =
            new HashMap<>(Map.of("DSM_SECRET", UUID.randomUUID().toString(), "DSM_COORDINATOR", "node0:7400"));
    private final List<GenericContainer<?>> containers = new ArrayList<>();
    private final List<GenericContainer<?>> nodes = new ArrayList<>();
    private long nanoCpus;

    Cluster set(String variable, String value) {
        settings.put(variable, value);
        return this;
    }

    Cluster cpusEach(double cpus) {
        nanoCpus = Math.round(cpus * 1e9);
        return this;
    }

    void startFabric(String options) throws InterruptedException {
        GenericContainer<?> fabric = container("fabric", "fabric serve --bind fabric " + options);
        fabric.start();
        awaitOutput(fabric, "serving ");
        set("DSM_FABRIC", "fabric:7500");
    }

    void startKernel(int count, String kernel) {
        addNodes(count, "--json " + kernel);
        Startables.deepStart(nodes).join();
    }

    /** Returns once every node is in the loop of {@link UserProgram}. */
    void startCounting(int count) throws IOException, InterruptedException {
        addNodes(count, "--class-path /app.jar " + UserProgram.class.getName() + " count");
        String jar = UserProgram.jar();
        nodes.forEach(node -> node.withFileSystemBind(jar, "/app.jar", BindMode.READ_ONLY));
        Startables.deepStart(nodes).join();
        for (GenericContainer<?> node : nodes) awaitOutput(node, "counting");
    }

    /** Testcontainers' own wait for a log line goes on after the container has died. */
    private static void awaitOutput(GenericContainer<?> container, String text) throws InterruptedException {
        long deadlineNs = System.nanoTime() + Docker.PATIENCE.toNanos();
        while (!container.getLogs().contains(text) && container.isRunning() && System.nanoTime() - deadlineNs < 0) {
            Thread.sleep(100);
        }
        assertThat(container.getLogs()).contains(text);
    }

    private void addNodes(int count, String arguments) {
        set("DSM_NODES", Integer.toString(count));
        for (int rank = 0; rank < count; rank++) {
            nodes.add(container("node" + rank, "node " + arguments).withEnv("DSM_RANK", Integer.toString(rank)));
        }
    }

    private GenericContainer<?> container(String name, String command) {
        GenericContainer<?> container = new GenericContainer<>(Docker.IMAGE + ":latest");
        containers.add(container);
        return container
                .withNetwork(network)
                .withNetworkAliases(name)
                .withEnv(settings)
                .withCommand(command)
                .withTmpFs(Map.of("/tmp", "noexec"))
                .withCreateContainerCmdModifier(create -> confine(create.getHostConfig()));
    }

    private void confine(HostConfig host) {
        host.withReadonlyRootfs(true)
                .withCapDrop(Capability.ALL)
                .withMemory(MEMORY_BYTES)
                .withNanoCPUs(nanoCpus);
    }

    /** Gives the {@code docker} command these words and then a node's container. */
    void docker(int rank, String... words) throws IOException, InterruptedException {
        Stream<String> id = Stream.of(nodes.get(rank).getContainerId());
        Docker.run(Map.of(), Stream.concat(Stream.of(words), id).toArray(String[]::new))
                .exitedWith(0);
    }

    void stopCounting() throws IOException, InterruptedException {
        nodes.get(0).execInContainer("touch", UserProgram.STOP_FILE);
    }

    Ending awaitEnd(int rank) {
        GenericContainer<?> node = nodes.get(rank);
        int status = node.getDockerClient()
                .waitContainerCmd(node.getContainerId())
                .start()
                .awaitStatusCode(Docker.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        return new Ending(status, node.getLogs());
    }

    @Override
    public void close() {
        containers.forEach(GenericContainer::stop);
        network.close();
    }
}
