package io.pagewire.net.secure;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One of the three datagrams that set up a {@link Session}: the caller's hello, the reply, and the caller's
 * confirmation. They are authenticated but not encrypted.
 *
 * @param ticket random in a hello, for a notice to repeat; in a reply its serial number, which the confirmation repeats
 * @param calleeSalt none in a hello
 * @param groupSalt that of the keys with which this datagram's sender multicasts
 */
record Handshake(byte kind, long ticket, Salt callerSalt, Salt calleeSalt, Salt groupSalt, Parties parties) {
    private static final int SIGNED_BYTES = 80;
    static final int BYTES = SIGNED_BYTES + Envelope.TAG_BYTES;

    /** Who calls whom, within the job of this token. */
    record Parties(long token, int caller, int callee) {
        /** A node that has no job yet calls whoever listens. */
        static final Parties STRANGERS = new Parties(0, -1, -1);
    }

    /** Returns the handshake in a datagram of that kind, if it was made under this secret. */
    static @Nullable Handshake read(byte kind, DirectBuffer in, int offset, int length, Secret secret) {
        if (length != BYTES) return null;
        byte[] bytes = new byte[BYTES];
        in.getBytes(offset, bytes);
        if (!MessageDigest.isEqual(tag(bytes, secret), Arrays.copyOfRange(bytes, SIGNED_BYTES, BYTES))) return null;
        ByteBuffer fields = fields(bytes);
        return new Handshake(
                kind,
                fields.getLong(),
                Salt.read(fields),
                Salt.read(fields),
                Salt.read(fields),
                new Parties(fields.getLong(), fields.getInt(), fields.getInt()));
    }

    DirectBuffer write(Secret secret) {
        byte[] bytes = new byte[BYTES];
        UnsafeBuffer out = new UnsafeBuffer(bytes);
        Envelope.begin(out, BYTES, kind, 0);
        ByteBuffer fields = fields(bytes).putLong(ticket);
        groupSalt.write(calleeSalt.write(callerSalt.write(fields)));
        fields.putLong(parties.token).putInt(parties.caller).putInt(parties.callee);
        fields.put(tag(bytes, secret));
        return out;
    }

    /** Returns the other side's next datagram. */
    Handshake answer(byte nextKind, long nextTicket, Salt callee, Salt ownGroupSalt) {
        return new Handshake(nextKind, nextTicket, callerSalt, callee, ownGroupSalt, parties);
    }

    long sessionId() {
        return calleeSalt.high();
    }

    private static ByteBuffer fields(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(Envelope.ID_OFFSET);
    }

    private static byte[] tag(byte[] bytes, Secret secret) {
        byte[] context = Salt.context('h', Salt.NONE, Salt.NONE, Arrays.copyOf(bytes, SIGNED_BYTES));
        return Arrays.copyOf(secret.derive(context), Envelope.TAG_BYTES);
    }
}
