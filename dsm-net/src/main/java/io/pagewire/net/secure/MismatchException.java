package io.pagewire.net.secure;

/** The process that this one tries to join has said, again and again, that the two cannot understand each other. */
public final class MismatchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    MismatchException(String message) {
        super(message);
    }
}
