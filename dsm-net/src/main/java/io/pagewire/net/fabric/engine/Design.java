package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.routing.ChannelDependencies;
import io.pagewire.net.fabric.routing.ChannelDependencies.Channel;
import io.pagewire.net.fabric.routing.Routes;
import io.pagewire.net.fabric.topology.Topology;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A network of a certain size, ready to be run or described. Immutable. */
public record Design(Hardware hardware, Topology topology, Routes routes) {
    /** The state of each takes about 50 bytes. */
    private static final int MAX_VIRTUAL_CHANNELS = 1 << 22;

    private static final int MAX_CHANNELS_SHOWN = 32;

    public static Design of(Settings settings, Hardware hardware, Topology topology) {
        if (Wiring.channelsOf(topology, hardware.multicasts()) << hardware.vcBits() > MAX_VIRTUAL_CHANNELS) {
            throw settings.error(
                    Key.VCS,
                    "makes more than " + MAX_VIRTUAL_CHANNELS + " virtual channels in a "
                            + topology.shape().description());
        }
        return new Design(hardware, topology, Routes.of(settings, topology, hardware.vcsPerClass()));
    }

    /** Channels that can wait for one another in a circle, or none. Requests and replies are alike in this. */
    public List<Channel> dependencyCycle() {
        return ChannelDependencies.cycle(topology, routes, hardware.vcsPerClass(), hardware.canEscape());
    }

    /** Why this network can deadlock, with the cycle and what would cure it. */
    public Optional<String> deadlock() {
        List<Channel> cycle = dependencyCycle();
        if (cycle.isEmpty()) return Optional.empty();
        String shown = cycle.stream()
                .limit(MAX_CHANNELS_SHOWN)
                .map(link -> topology.name(link.from()) + "->" + topology.name(link.to()) + " vc" + link.vc())
                .collect(Collectors.joining(", "));
        String rest = cycle.size() > MAX_CHANNELS_SHOWN ? " and " + (cycle.size() - MAX_CHANNELS_SHOWN) + " more" : "";
        return Optional.of("each channel in this cycle can wait for the next: " + shown + rest + ". " + remedy());
    }

    private String remedy() {
        int needed = routes.lanes() * hardware.classes();
        if (needed > hardware.vcs() && needed <= Settings.VC_LIMIT) return "Set vcs to " + needed + " or more.";
        return hardware.canEscape() || !routes.escapes() ? "Choose another routing." : "Set vc-reuse to drained.";
    }

    /** Returns this design, unless it can deadlock. */
    public Design requireDeadlockFree() {
        deadlock().ifPresent(cause -> {
            throw new ProfileException("routing = " + Key.spelling(routes.kind()) + " can deadlock on this "
                    + topology.shape().description() + ": " + cause);
        });
        return this;
    }
}
