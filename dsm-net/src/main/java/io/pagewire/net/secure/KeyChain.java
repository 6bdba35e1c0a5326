package io.pagewire.net.secure;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The AES-GCM keys of one sender's datagrams to one audience. A datagram's counter gives its key and its nonce. */
final class KeyChain {
    /** A key seals at most 2^32 blocks. TLS 1.3 allows 2^34.5. */
    static final int DATAGRAMS_PER_KEY = 1 << 20;

    private static final int NONCE_BYTES = 12;

    private final Secret secret;
    private final char purpose;
    private final Salt first;
    private final Salt second;
    private final byte[] nonce = new byte[NONCE_BYTES];
    private final UnsafeBuffer nonceView = new UnsafeBuffer(nonce);
    private @Nullable Cipher cipher;
    private @Nullable SecretKeySpec key;
    private long epoch;

    KeyChain(Secret secret, char purpose, Salt first, Salt second) {
        this.secret = secret;
        this.purpose = purpose;
        this.first = first;
        this.second = second;
    }

    static KeyChain ofGroup(Secret secret, Salt senders) {
        return new KeyChain(secret, 'g', senders, Salt.NONE);
    }

    /** Returns the cipher, ready for one datagram. Only the last key is kept: another costs one HMAC. */
    Cipher cipher(int mode, long counter) throws GeneralSecurityException {
        if (cipher == null) cipher = Cipher.getInstance("AES/GCM/NoPadding");
        if (key == null || epoch != counter / DATAGRAMS_PER_KEY) {
            epoch = counter / DATAGRAMS_PER_KEY;
            byte[] number = ByteBuffer.allocate(Long.BYTES).putLong(epoch).array();
            key = new SecretKeySpec(secret.derive(Salt.context(purpose, first, second, number)), "AES");
        }
        nonceView.putLong(0, counter, LITTLE_ENDIAN);
        cipher.init(mode, key, new GCMParameterSpec(Envelope.TAG_BYTES * Byte.SIZE, nonce));
        return cipher;
    }
}
