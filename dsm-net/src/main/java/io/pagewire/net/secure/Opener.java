package io.pagewire.net.secure;

import static io.pagewire.net.secure.Envelope.HEADER_BYTES;

import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/** Verifies and decrypts what one {@link Sealer} made, each datagram once. */
final class Opener {
    private final KeyChain keys;
    private final Refusals refusals;
    private final ReplayWindow window = new ReplayWindow();

    Opener(KeyChain keys, Refusals refusals) {
        this.keys = keys;
        this.refusals = refusals;
    }

    /**
     * Takes a datagram with a whole header. Returns the length of its payload, which then follows that header in the
     * output, or counts the datagram and returns -1.
     */
    int open(DirectBuffer sealed, int offset, int length, ExpandableArrayBuffer out) {
        int hiddenOffset = HEADER_BYTES + Envelope.detail(sealed, offset);
        long counter = Envelope.counter(sealed, offset);
        if (hiddenOffset + Envelope.TAG_BYTES > length) {
            refusals.unverified++;
            return -1;
        }
        if (!window.isFresh(counter)) {
            refusals.replayed++;
            return -1;
        }
        out.checkLimit(length);
        byte[] bytes = out.byteArray();
        sealed.getBytes(offset, bytes, 0, length);
        try {
            Cipher cipher = keys.cipher(Cipher.DECRYPT_MODE, counter);
            cipher.updateAAD(bytes, 0, hiddenOffset);
            cipher.doFinal(bytes, hiddenOffset, length - hiddenOffset, bytes, hiddenOffset);
        } catch (AEADBadTagException e) {
            refusals.unverified++;
            return -1;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM cannot decrypt AES-GCM", e);
        }
        window.mark(counter);
        return length - SealedPort.OVERHEAD_BYTES;
    }
}
