package io.pagewire.netns;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * An Ethernet of network namespaces, one for each host and one for the bridge. Every device is made inside them, so
 * none ever touches the machine's own network.
 */
final class Lan implements AutoCloseable {
    static final int MTU = 1500;

    static final String DEVICE = "lan";

    private final String prefix = "pagewire-" + UUID.randomUUID().toString().substring(0, 8) + "-";
    private final String hub = prefix + "hub";
    private final List<String> namespaces = new ArrayList<>();
    private final List<Process> processes = new ArrayList<>();

    /** Builds the network, or skips the test if this machine does not allow namespaces. */
    void connect(int hosts) throws IOException {
        assumeTrue("root".equals(System.getProperty("user.name")), "network namespaces need root");
        try {
            addNamespace(hub);
            // Nothing here sends the queries that snooping relies on.
            ip("-n " + hub + " link add name switch up type bridge mcast_snooping 0");
        } catch (IOException e) {
            abort("iproute2 is missing, or may not make a namespace with a bridge: " + e.getMessage());
        }
        for (int host = 0; host < hosts; host++) {
            String namespace = prefix + host;
            addNamespace(namespace);
            ip("-n " + hub + " link add name port" + host + " type veth peer name " + DEVICE + " netns " + namespace);
            ip("-n " + hub + " link set dev port" + host + " mtu " + MTU + " master switch up");
            ip("-n " + namespace + " address add " + address(host) + "/24 dev " + DEVICE);
            // Runs are cut up before the device, so that it counts the headers of every frame, as a wire would.
            ip("-n " + namespace + " link set dev " + DEVICE + " mtu " + MTU + " gso_max_segs 1 up");
        }
    }

    /** Returns an address from the range that is kept for documentation. */
    static String address(int host) {
        return "198.51.100." + (host + 1);
    }

    /** Runs each line as the arguments of {@code ip} on a host. */
    void configure(int host, String... lines) throws IOException {
        for (String line : lines) ip("-n " + prefix + host + " " + line);
    }

    /** Returns the command that runs a class of these tests in a small JVM. */
    static List<String> java(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-Xmx128m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    Process start(int host, List<String> command, Path output) throws IOException {
        List<String> line = new ArrayList<>(List.of("ip", "netns", "exec", prefix + host));
        line.addAll(command);
        Process process = new ProcessBuilder(line)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        processes.add(process);
        return process;
    }

    /** Sets the MTU of the switch's port to a host. Longer frames vanish there, and no ICMP tells anybody. */
    void limitPort(int host, int mtu) throws IOException {
        ip("-n " + hub + " link set dev port" + host + " mtu " + mtu);
    }

    long bytesSent(int host) throws IOException {
        String counter = "/sys/class/net/" + DEVICE + "/statistics/tx_bytes";
        return Long.parseLong(
                ip("netns exec " + prefix + host + " cat " + counter).strip());
    }

    @Override
    public void close() throws IOException {
        for (Process process : processes) process.destroyForcibly().onExit().join();
        for (String namespace : namespaces) ip("netns delete " + namespace);
    }

    private void addNamespace(String name) throws IOException {
        ip("netns add " + name);
        namespaces.add(name);
    }

    private static String ip(String arguments) throws IOException {
        Process process = new ProcessBuilder(("ip " + arguments).split(" "))
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) throw new IOException("ip " + arguments + ": " + output);
        return output;
    }
}
