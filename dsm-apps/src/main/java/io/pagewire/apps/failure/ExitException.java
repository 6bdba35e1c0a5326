package io.pagewire.apps.failure;

/** Ends the command with a status and a message that needs no stack trace. */
public final class ExitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public ExitException(int status, String message) {
        super(message);
        this.status = status;
    }

    int status() {
        return status;
    }
}
