package io.pagewire.net.secure;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** What the nodes of a job share. No method and no exception gives its text away. */
public final class Secret {
    /** Tells a user who has none what to do. */
    public static final String HOW_TO_SET = "make one with 'dsm secret' or 'openssl rand -base64 32', and give it to"
            + " every node in DSM_SECRET, or in a file named by DSM_SECRET_FILE";

    /** The system property that the secret would have, if command lines were private. */
    public static final String PROPERTY = "dsm.secret";

    /** Why that property is refused. */
    public static final String NOT_A_PROPERTY = "-D" + PROPERTY + " is refused, because other users can read a command"
            + " line: use the variable DSM_SECRET, or a file named by DSM_SECRET_FILE";

    private static final int MIN_CHARS = 8;
    private static final int MAX_BYTES = 4096;

    /** Anything shorter was probably chosen by a person, so each guess at it must be made dear. */
    private static final int UNSTRETCHED_CHARS = 32;

    private static final int STRETCHING_ROUNDS = 600_000;
    private static final int KEY_BYTES = 32;
    private static final String HMAC = "HmacSHA256";
    private static final byte[] SALT = "pagewire secret 1".getBytes(UTF_8);

    private final String text;
    private byte @Nullable [] root;

    private Secret(String text) {
        this.text = text;
    }

    /** Returns the text of a fresh secret of 256 bits. */
    public static String generate() {
        byte[] bytes = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    /**
     * Takes a text, less any byte-order mark and the white space around it.
     *
     * @throws IllegalArgumentException with what is wrong, worded to follow the name of the source
     */
    public static Secret of(String stated) {
        String text = stated.replace("\uFEFF", "").replace("\r\n", "\n").strip();
        require(!text.isEmpty(), "is empty");
        // Bytes that could not be decoded would all count as the same character.
        require(
                text.indexOf('\uFFFD') < 0 && text.indexOf('\0') < 0,
                "is not text, or not in the expected encoding: use ASCII, as 'dsm secret' does");
        require(length(text) >= MIN_CHARS, "has fewer than " + MIN_CHARS + " characters: " + HOW_TO_SET);
        requireSize(text.getBytes(UTF_8));
        return new Secret(text);
    }

    /** Like {@link #of}, from a file in UTF-8, or in UTF-16 with a byte-order mark. */
    public static Secret read(Path file) {
        require(!Files.isDirectory(file), "is a folder");
        // Reading a pipe could take for ever, and would leave nothing for the next reader.
        require(Files.isRegularFile(file) || !Files.exists(file), "is not a regular file");
        require(!Files.notExists(file), "does not exist");
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            requireSize(bytes);
            boolean isUtf16 = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE;
            return of(new String(bytes, isUtf16 ? UTF_16 : UTF_8));
        } catch (AccessDeniedException e) {
            throw new IllegalArgumentException("may not be read by this user");
        } catch (FileSystemException e) {
            // Its message has the file's name, which may be a secret that was given to the wrong setting.
            throw new IllegalArgumentException("cannot be read" + (e.getReason() == null ? "" : ": " + e.getReason()));
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot be read: " + e.getMessage(), e);
        }
    }

    /** Returns whether the other has the same text. */
    public boolean isSameAs(Secret other) {
        return MessageDigest.isEqual(text.getBytes(UTF_8), other.text.getBytes(UTF_8));
    }

    /** Returns 32 bytes that depend on the secret and the context: the first block of HKDF-Expand (RFC 5869). */
    byte[] derive(byte[] context) {
        try {
            Mac mac = hmac(root());
            mac.update(context);
            return mac.doFinal(new byte[] {1});
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM cannot derive keys", e);
        }
    }

    /** Does the stretching now, while no timer is running. */
    void prepare() {
        derive(new byte[0]);
    }

    private synchronized byte[] root() throws GeneralSecurityException {
        if (root == null) {
            root = length(text) >= UNSTRETCHED_CHARS
                    ? hmac(SALT).doFinal(text.getBytes(UTF_8))
                    : SecretKeyFactory.getInstance("PBKDF2With" + HMAC)
                            .generateSecret(
                                    new PBEKeySpec(text.toCharArray(), SALT, STRETCHING_ROUNDS, KEY_BYTES * Byte.SIZE))
                            .getEncoded();
        }
        return root;
    }

    private static Mac hmac(byte[] key) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(HMAC);
        mac.init(new SecretKeySpec(key, HMAC));
        return mac;
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static void requireSize(byte[] bytes) {
        require(bytes.length <= MAX_BYTES, "has more than " + MAX_BYTES + " bytes, the limit for a secret");
    }

    private static void require(boolean isMet, String objection) {
        if (!isMet) throw new IllegalArgumentException(objection);
    }
}
