package io.pagewire.bench.wide;

import io.pagewire.SharedArray;

/**
 * Passes over a shared array and a Java array of one type. Each type has a class of its own, so that each loop is
 * compiled for that type alone, as a program's would be. Reads return a sum, and writes take a seed for their values.
 */
interface Loops {
    SharedArray array();

    long getPlain();

    void setPlain(int seed);

    void addPlain();

    void fillPlain(int seed);

    /** Copies the Java array to another. */
    void copyPlain();

    long getElements();

    void setElements(int seed);

    long getSpan();

    void setSpan(int seed);

    /** Copies the shared array to the Java array. */
    void copyOut();

    void copyIn();

    void fill(int seed);

    /** Replaces the Java array by the shared one's {@code toArray}. */
    void toArray();

    void getAndAdd();

    void compareAndSet();
}
