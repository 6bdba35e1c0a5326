package io.pagewire.jvm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.management.OperatingSystemMXBean;
import io.pagewire.membership.Neighbours;
import io.pagewire.membership.Site;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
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

    /** Those of a cluster of one, which need not be found out. */
    static final Resources UNSHARED = new Resources(Site.UNKNOWN, 1, 1);

    static Resources ofThisProcess() {
        int usable = Runtime.getRuntime().availableProcessors();
        Optional<String> mask = field("/proc/self/status", "Cpus_allowed:");
        BigInteger allowed = mask.isPresent() ? cores(mask.get()) : firstCores(usable);
        return new Resources(new Site(kernel(), container(), fold(allowed)), allowed.bitCount(), usable);
    }

    /** Reads a mask as Linux prints it. */
    static BigInteger cores(String mask) {
        return new BigInteger(mask.replace(",", ""), 16);
    }

    /** Makes a mask fit in a greeting. */
    static BigInteger fold(BigInteger cores) {
        BigInteger folded = BigInteger.ZERO;
        for (int bit = 0; bit < cores.bitLength(); bit += Site.MAX_CORES) folded = folded.or(cores.shiftRight(bit));
        return folded.and(firstCores(Site.MAX_CORES));
    }

    private static BigInteger firstCores(int count) {
        return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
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

    /** Linux draws a boot id, which its containers see too. Nodes without one are taken to share a machine. */
    private static long kernel() {
        try {
            return UUID.fromString(field("/proc/sys/kernel/random/boot_id", "").orElse(""))
                    .getLeastSignificantBits();
        } catch (IllegalArgumentException e) {
            return Site.UNKNOWN.kernel();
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
            for (String line : Files.readAllLines(Path.of(file), ISO_8859_1)) {
                if (line.startsWith(label)) {
                    return Optional.of(line.substring(label.length()).strip());
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
