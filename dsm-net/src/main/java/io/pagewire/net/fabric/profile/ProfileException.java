package io.pagewire.net.fabric.profile;

/** A profile, an override or a node count that cannot be modelled. The message is for the user. */
public final class ProfileException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ProfileException(String message) {
        super(message);
    }

    public ProfileException(String message, Throwable cause) {
        super(message, cause);
    }
}
