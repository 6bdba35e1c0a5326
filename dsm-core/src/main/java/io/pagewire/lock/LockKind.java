package io.pagewire.lock;

/** What a token stands for. Each kind has names of its own. */
public enum LockKind {
    LOCK("lock"),
    READ_WRITE_LOCK("read-write lock"),
    ATOMIC("atomic"),
    ELEMENTS("atomic elements");

    private final String noun;

    LockKind(String noun) {
        this.noun = noun;
    }

    /** Returns false for the kinds that are held only within one call, and so can always be let go. */
    boolean isHeldByPrograms() {
        return this == LOCK || this == READ_WRITE_LOCK;
    }

    /** Returns false for the kinds whose readers need no token. */
    boolean isTakenExclusively() {
        return this == LOCK || this == ELEMENTS;
    }

    public String noun() {
        return noun;
    }
}
