package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.RoutingKind;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.profile.Switching;
import io.pagewire.net.fabric.profile.TopologyKind;
import io.pagewire.net.fabric.profile.VcReuse;

/**
 * The routers and links of a network, whatever its size.
 *
 * @param classes 2 if replies have half of the virtual channels to themselves, otherwise 1
 */
public record Hardware(
        Timing timing,
        Framing framing,
        Switching switching,
        int vcs,
        int classes,
        int flitsPerVc,
        VcReuse reuse,
        boolean agePriority,
        boolean multicasts,
        boolean isBus,
        double bitErrorRate) {
    /** Reads the keys, and refuses values that do not go together. Traffic without replies is all of one class. */
    public static Hardware of(Settings settings, boolean hasReplies) {
        boolean isBus = settings.choice(Key.TOPOLOGY, TopologyKind.class) == TopologyKind.BUS;
        Hardware hardware = new Hardware(
                Timing.of(settings, isBus),
                Framing.of(settings),
                settings.choice(Key.SWITCHING, Switching.class),
                settings.whole(Key.VCS),
                hasReplies && settings.flag(Key.REPLY_CHANNELS) ? 2 : 1,
                settings.whole(Key.FLITS_PER_VC),
                reuse(settings),
                settings.flag(Key.AGE_PRIORITY),
                settings.flag(Key.MULTICAST),
                isBus,
                settings.number(Key.BIT_ERROR_RATE));
        hardware.check(settings);
        return hardware;
    }

    private static VcReuse reuse(Settings settings) {
        if (settings.has(Key.VC_REUSE)) return settings.choice(Key.VC_REUSE, VcReuse.class);
        boolean escapes = settings.has(Key.ROUTING)
                && settings.choice(Key.ROUTING, RoutingKind.class) == RoutingKind.MINIMAL_ADAPTIVE;
        return escapes ? VcReuse.DRAINED : VcReuse.TAIL_SENT;
    }

    private void check(Settings settings) {
        if (vcs % classes != 0) throw settings.error(Key.VCS, "must be even, since reply-channels takes half");
        int flits = framing.flits(framing.packetBytes());
        if (switching.buffersWholePackets() && flitsPerVc < flits) {
            throw settings.error(
                    Key.FLITS_PER_VC,
                    "is less than the " + flits + " flits of a packet, which " + Key.spelling(switching)
                            + " switching must buffer whole");
        }
        if (multicasts && switching == Switching.CIRCUIT) {
            throw settings.error(Key.MULTICAST, "does not go with circuit switching, as a circuit has two ends");
        }
        requireSurvival(settings, framing.flitBytes(), "flits");
        if (switching == Switching.CIRCUIT) requireSurvival(settings, framing.headerBytes(), "probes");
    }

    /** What crosses a link as one is sent again until it is unharmed. */
    private void requireSurvival(Settings settings, int bytes, String units) {
        if (Math.pow(1 - bitErrorRate, Byte.SIZE * bytes) < 0.1) {
            throw settings.error(Key.BIT_ERROR_RATE, "would corrupt more than nine " + units + " in ten");
        }
    }

    int vcsPerClass() {
        return vcs / classes;
    }

    /** The bits that number a link's virtual channels. */
    int vcBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(vcs - 1);
    }

    /** Whether a packet is never committed to a buffer in which it has to wait behind another. */
    boolean canEscape() {
        return reuse == VcReuse.DRAINED || switching.buffersWholePackets();
    }

    /** What a full flit takes on a link. */
    public long flitTime() {
        return timing.ofBytes(framing.flitBytes());
    }

    /** What a full packet takes on a link. */
    public long packetTime() {
        return timing.ofBytes(framing.wireBytes(framing.packetBytes()));
    }
}
