package io.pagewire;

/** What taking a lock promises. It is chosen in the code, lock by lock, and is the same on every node. */
public enum Consistency {
    /** Everything that happened before the lock's last release is visible, as on the threads of one JVM. */
    LAZY_RELEASE,
    /**
     * Only what was written while this lock was held is promised, also under locks nested inside it. Other cached pages
     * stay usable, so unrelated data costs no faults. Barriers, atomics and other locks still reveal everything.
     */
    SCOPE
}
