package io.pagewire.net.secure;

import static io.pagewire.net.secure.Envelope.HEADER_BYTES;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/** Seals one sender's datagrams to one audience. It alone counts them, so no nonce is used twice. */
final class Sealer {
    private final KeyChain keys;
    private final byte kind;
    private final long id;
    private long counter;

    Sealer(KeyChain keys, byte kind, long id) {
        this.keys = keys;
        this.kind = kind;
        this.id = id;
    }

    /** Writes the sealed datagram at the start of the output, and returns its length. */
    int seal(DirectBuffer plain, int offset, int length, int maxClearBytes, ExpandableArrayBuffer out) {
        int clearBytes = Math.min(length, maxClearBytes);
        int sealedBytes = length + SealedPort.OVERHEAD_BYTES;
        out.checkLimit(sealedBytes);
        Envelope.begin(out, sealedBytes, kind, clearBytes);
        out.putLong(Envelope.ID_OFFSET, id, LITTLE_ENDIAN);
        out.putLong(Envelope.COUNTER_OFFSET, counter, LITTLE_ENDIAN);
        // The cipher gets a copy that nobody else writes, and in an array, where it is fastest.
        plain.getBytes(offset, out.byteArray(), HEADER_BYTES, length);
        try {
            Cipher cipher = keys.cipher(Cipher.ENCRYPT_MODE, counter++);
            byte[] bytes = out.byteArray();
            int hiddenOffset = HEADER_BYTES + clearBytes;
            cipher.updateAAD(bytes, 0, hiddenOffset);
            cipher.doFinal(bytes, hiddenOffset, length - clearBytes, bytes, hiddenOffset);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM cannot encrypt with AES-GCM", e);
        }
        return sealedBytes;
    }
}
