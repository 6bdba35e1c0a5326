package io.pagewire.net.fabric;

import io.pagewire.net.fabric.engine.Design;
import io.pagewire.net.fabric.engine.Hardware;
import io.pagewire.net.fabric.engine.Timing;
import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.topology.Topologies;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A machine: its network, and what its hosts pay to use it. Immutable. */
public final class Profile {
    /** The profile of BookSim's router, in which a nanosecond is a cycle. */
    public static final String TEXTBOOK = "textbook";

    private final Settings settings;
    private final boolean hasReplies;
    private final Hardware hardware;
    private final Topologies topologies;
    private final long sendOverhead;
    private final long receiveOverhead;
    private final double overheadPerByte;

    /** The design that last passed the deadlock check, which takes a while for many nodes. */
    private volatile @Nullable Design checked;

    /** Throws a {@link ProfileException} if the values do not go together. */
    public Profile(Settings settings) {
        this(settings, new Topologies(settings), false);
    }

    private Profile(Settings settings, Topologies topologies, boolean hasReplies) {
        this.settings = settings;
        this.topologies = topologies;
        this.hasReplies = hasReplies;
        hardware = Hardware.of(settings, hasReplies);
        sendOverhead = settings.picoseconds(Key.SEND_OVERHEAD);
        receiveOverhead = settings.picoseconds(Key.RECEIVE_OVERHEAD);
        overheadPerByte = settings.number(Key.OVERHEAD_PER_BYTE);
    }

    /**
     * Reads a built-in profile or a file, and replaces the values of some keys.
     *
     * @throws ProfileException if there is no such profile, or a key or value is wrong
     */
    public static Profile load(String nameOrPath, Map<String, String> overrides) {
        return new Profile(Settings.load(nameOrPath).with(overrides));
    }

    /**
     * This machine under traffic of requests and replies, which {@code reply-channels} keeps apart. Otherwise all
     * traffic is one class, and has every virtual channel.
     *
     * @throws ProfileException if the virtual channels cannot be halved
     */
    public Profile withReplies() {
        return new Profile(settings, topologies, true);
    }

    public boolean hasReplies() {
        return hasReplies;
    }

    /** This machine with interfaces that send as fast as their links allow. */
    public Profile withoutGaps() {
        Map<String, String> none = Map.of(Key.GAP.toString(), "0", Key.GAP_PER_BYTE.toString(), "0");
        return new Profile(settings.with(none), topologies, hasReplies);
    }

    /** The built-in name, or the file's name without its extension. */
    public String name() {
        return new File(settings.source()).getName().replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** What results are labelled with: the name, the overrides, and whatever else the caller has changed. */
    public String label(String... otherChanges) {
        List<String> changes = new ArrayList<>(settings.changes());
        changes.addAll(List.of(otherChanges));
        return changes.isEmpty() ? name() : name() + " with " + String.join(" and ", changes);
    }

    public Settings settings() {
        return settings;
    }

    public Hardware hardware() {
        return hardware;
    }

    /** The most nodes that a {@link Fabric} of this profile takes. */
    public int maxNodes() {
        return Math.min(settings.whole(Key.MAX_NODES), topologies.fixedNodes().orElse(Settings.NODE_LIMIT));
    }

    /** The nodes of the real machine. Results for more are of a scaled-up machine, and should say so. */
    public int machineNodes() {
        return Math.min(maxNodes(), topologies.fixedNodes().orElse(settings.whole(Key.NODES)));
    }

    /** Throws a {@link ProfileException} unless there can be so many nodes, with no danger of deadlock. */
    public void requireNodes(int nodes) {
        checkedDesign(nodes);
    }

    /** The network for so many nodes, whether or not it can deadlock. */
    public Design design(int nodes) {
        if (nodes < 1 || nodes > Settings.NODE_LIMIT) {
            throw new ProfileException("a fabric has 1 to " + Settings.NODE_LIMIT + " nodes, not " + nodes);
        }
        if (nodes > settings.whole(Key.MAX_NODES)) {
            throw settings.error(
                    Key.MAX_NODES, "rules out " + nodes + " nodes; to model a larger machine, set max-nodes=" + nodes);
        }
        return Design.of(settings, hardware, topologies.build(nodes));
    }

    /** The network for so many nodes, which is refused if it can deadlock. */
    public Design checkedDesign(int nodes) {
        Design design = checked;
        if (design == null || design.topology().nodes() != nodes) {
            design = design(nodes).requireDeadlockFree();
            checked = design;
        }
        return design;
    }

    /** The largest datagram that a host should send. A longer one is carried all the same. */
    public int maxDatagramBytes() {
        return settings.whole(Key.MAX_DATAGRAM_BYTES);
    }

    /** Whether the network copies a multicast. If not, the sender's interface sends one copy after another. */
    public boolean multicasts() {
        return hardware.multicasts();
    }

    public double processorMhz() {
        return settings.number(Key.PROCESSOR_CLOCK);
    }

    public int processorsPerNode() {
        return settings.whole(Key.PROCESSORS_PER_NODE);
    }

    /** The time that a host's processor spends on sending a datagram, before the fabric has it. */
    public long sendOverheadNs(int bytes) {
        return nanoseconds(sendOverhead + bytes * overheadPerByte);
    }

    /** The time that a waiting host's processor spends on a datagram that the fabric has delivered. */
    public long receiveOverheadNs(int bytes) {
        return nanoseconds(receiveOverhead + bytes * overheadPerByte);
    }

    /** What a datagram costs on top of {@link #receiveOverheadNs} when it interrupts a host that is computing. */
    public long interruptNs() {
        return nanoseconds(settings.number(Key.INTERRUPT_OVERHEAD));
    }

    /** Whether an arrival at a host that is handling none must interrupt it. A waiter polls if it has a processor. */
    public static boolean mustInterrupt(boolean hasWaiters, int computingThreads, int processors) {
        return !hasWaiters || computingThreads >= processors;
    }

    private static long nanoseconds(double picoseconds) {
        return Math.round(picoseconds / Timing.PS_PER_NS);
    }
}
