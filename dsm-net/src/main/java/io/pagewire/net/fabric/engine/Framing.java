package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.Settings;

/**
 * How bytes are cut into packets, and those into flits. A packet's last flit is only as long as it needs to be.
 *
 * @param packetBytes the largest payload
 * @param minPacketBytes what a shorter payload is padded to
 * @param headerBytes what each packet adds to its payload
 */
public record Framing(int flitBytes, int packetBytes, int minPacketBytes, int headerBytes) {
    static Framing of(Settings settings) {
        if (settings.whole(Key.MIN_PACKET_BYTES) > settings.whole(Key.PACKET_BYTES)) {
            throw settings.error(Key.MIN_PACKET_BYTES, "is more than packet-bytes");
        }
        return new Framing(
                settings.whole(Key.FLIT_BYTES),
                settings.whole(Key.PACKET_BYTES),
                settings.whole(Key.MIN_PACKET_BYTES),
                settings.whole(Key.HEADER_BYTES));
    }

    /** A packet's length on the wire. */
    public int wireBytes(int payload) {
        return Math.max(1, Math.max(payload, minPacketBytes) + headerBytes);
    }

    public int flits(int payload) {
        return (wireBytes(payload) - 1) / flitBytes + 1;
    }

    int packets(int bytes) {
        return Math.max(0, bytes - 1) / packetBytes + 1;
    }
}
