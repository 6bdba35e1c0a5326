package io.pagewire;

/**
 * A range of indexes.
 *
 * @param from the first index
 * @param to the index after the last
 */
public record Range(long from, long to) {
    /** Returns the number of indexes. */
    public long length() {
        return to - from;
    }
}
