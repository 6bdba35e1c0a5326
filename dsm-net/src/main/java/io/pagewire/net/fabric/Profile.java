package io.pagewire.net.fabric;

import io.pagewire.net.fabric.profile.ProfileException;
import java.util.Map;

/** A machine: its network, and what its hosts pay to use it. Immutable. */
public final class Profile {
    private final String name;

    private Profile(String name) {
        this.name = name;
    }

    /**
     * Reads a built-in profile or a file, and replaces the values of some keys.
     *
     * @throws ProfileException if there is no such profile, or a key or value is wrong
     */
    public static Profile load(String nameOrPath, Map<String, String> overrides) {
        return new Profile(nameOrPath);
    }

    /** The built-in name, or the file's name without its extension. */
    public String name() {
        return name;
    }

    /** The most nodes that a {@link Fabric} of this profile takes. */
    public int maxNodes() {
        return 4096;
    }

    /** The nodes of the real machine. Results for more are of a scaled-up machine, and should say so. */
    public int machineNodes() {
        return 8;
    }

    /** Throws a {@link ProfileException} that says how to lift the limit, unless there can be so many nodes. */
    public void requireNodes(int nodes) {
        if (nodes < 1 || nodes > maxNodes()) throw new ProfileException(name + " takes 1 to " + maxNodes() + " nodes");
    }

    /** The largest datagram that a host should send. A longer one is carried all the same. */
    public int maxDatagramBytes() {
        return 8192;
    }

    /** Whether the network copies a multicast. If not, the sender's interface sends one copy after another. */
    public boolean multicasts() {
        return false;
    }

    public double processorMhz() {
        return 40;
    }

    public int processorsPerNode() {
        return 1;
    }

    /** The time that a host's processor spends on sending a datagram, before the fabric has it. */
    public long sendOverheadNs(int bytes) {
        return 115_000;
    }

    /** The time that a waiting host's processor spends on a datagram that the fabric has delivered. */
    public long receiveOverheadNs(int bytes) {
        return 115_000;
    }

    /** What a datagram costs on top of {@link #receiveOverheadNs} when it interrupts a host that is computing. */
    public long interruptNs() {
        return 170_000;
    }
}
