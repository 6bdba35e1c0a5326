package io.pagewire;

/**
 * The ways in which a node adapts to its program. All are on by default. They change what is sent, never what a program
 * sees, and {@link DsmConfig.Builder#disable} switches them off for comparison.
 */
public enum Adaptation {
    /** A page's home moves to the node that keeps writing it. */
    MIGRATION,
    /** Pages that a node reads step after step are sent to it with the barrier. */
    PUSH,
    /** Small changes travel inside lock grants and barriers. */
    INLINE,
    /** Sequential and strided misses fetch ahead. */
    FETCH_AHEAD,
    /** Barriers of many nodes use a tree of several levels. */
    TREE,
    /** What several nodes want is sent once, by IP multicast. */
    MULTICAST,

    /** A thread that takes numbered locks in order, such as {@code cell.7} and {@code cell.8}, has the next fetched. */
    LOCK_AHEAD
}
