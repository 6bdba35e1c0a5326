package io.pagewire.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.OperatingSystemMXBean;
import io.pagewire.membership.Neighbours;
import io.pagewire.membership.Site;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/**
 * The cores and memory of this process, and a node's share of them. A machine's are shared by all its nodes, whatever
 * their containers; a limit or a quota only by those under it.
 *
 * @param site what tells who else has them
 * @param allowedCores how many cores the process may run on
 * @param usableCores how many of them its CPU quota is worth
 */
record Resources(Site site, int allowedCores, int usableCores) {
    /** What a JVM takes beside its heap: code, classes, stacks and socket queues. */
    private static final long JVM_OWN_BYTES = 128L << 20;

    static Resources ofThisProcess() {
        int usable = Runtime.getRuntime().availableProcessors();
        BigInteger allowed = field("/proc/self/status", "Cpus_allowed:")
                .map(mask -> new BigInteger(mask.replace(",", ""), 16))
                .orElse(BigInteger.ONE.shiftLeft(usable).subtract(BigInteger.ONE));
        long folded = 0;
        for (int bit = 0; bit < allowed.bitLength(); bit += Long.SIZE) {
            folded |= allowed.shiftRight(bit).longValue();
        }
        return new Resources(new Site(kernel(), container(), folded), allowed.bitCount(), usable);
    }

    /** Returns how many nodes, this one included, in effect compete for the usable cores. */
    int rivalsForCores(Neighbours neighbours) {
        int forCores = (int) Math.ceil((double) neighbours.onCores() * usableCores / allowedCores);
        return Math.max(forCores, usableCores < allowedCores ? neighbours.inContainer() : 1);
    }

    /** Returns a node's default memory budget. Finding it is slow. */
    static long shareOfMemory(Neighbours neighbours) {
        long limitBytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        long machineBytes = field("/proc/meminfo", "MemTotal:")
                .map(text -> Long.parseLong(text.replace("kB", "").strip()) << 10)
                .orElse(limitBytes);
        return shareOfMemory(
                neighbours, machineBytes, limitBytes, Runtime.getRuntime().maxMemory());
    }

    static long shareOfMemory(Neighbours neighbours, long machineBytes, long limitBytes, long maxHeapBytes) {
        long heapBytes = Math.min(maxHeapBytes, limitBytes / 2);
        long ofMachine = (machineBytes - heapBytes) / neighbours.onHost();
        long ofLimit = (limitBytes - heapBytes) / neighbours.inContainer();
        return Math.min(ofMachine, ofLimit) - JVM_OWN_BYTES;
    }

    /** Linux draws a boot id, which its containers see too. Elsewhere a machine's addresses must do. */
    private static long kernel() {
        String identity = field("/proc/sys/kernel/random/boot_id", "").orElseGet(Resources::allAddresses);
        return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).getLeastSignificantBits();
    }

    private static String allAddresses() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .map(InetAddress::getHostAddress)
                    .sorted()
                    .toList()
                    .toString();
        } catch (SocketException e) {
            return "";
        }
    }

    /** A container sees its own control group as the root: that of memory in version 1, the only one in version 2. */
    private static long container() {
        for (String root : new String[] {"/sys/fs/cgroup/memory", "/sys/fs/cgroup"}) {
            try {
                return (Long) Files.getAttribute(Path.of(root), "unix:ino");
            } catch (IOException | UnsupportedOperationException e) {
                // The other version, or not Linux.
            }
        }
        return 0;
    }

    /** Returns the rest of the first line that begins with the label. */
    private static Optional<String> field(String file, String label) {
        try {
            return Files.readAllLines(Path.of(file), ISO_8859_1).stream()
                    .filter(line -> line.startsWith(label))
                    .map(line -> line.substring(label.length()).strip())
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
