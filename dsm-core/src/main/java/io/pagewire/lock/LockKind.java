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

    public String noun() {
        return noun;
    }
}
