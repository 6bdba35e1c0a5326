package io.pagewire;

import java.util.concurrent.TimeUnit;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * A {@code long} that every node shares, 0 at first, with the methods of {@link
 * java.util.concurrent.atomic.AtomicLong}. Every access orders memory as a volatile one does, also those with weaker
 * names. Reading a value that has not changed sends nothing, and neither does writing one that no other node has asked
 * for since.
 */
public interface SharedAtomicLong {
    /** Returns the value. */
    long get();

    /** Adds to the value, and returns the old one. */
    long getAndAdd(long delta);

    /** Sets the value, and returns the old one. */
    long getAndSet(long value);

    /** Sets the value if it is the expected one, and returns the value that it found. */
    long compareAndExchange(long expected, long value);

    /** Applies the function exactly once, while no other thread can reach the value, and returns the old value. */
    long getAndUpdate(LongUnaryOperator update);

    /** Like {@link #getAndUpdate}, but returns the new value. */
    long updateAndGet(LongUnaryOperator update);

    /** Waits, without polling, until the value differs from the one given, and returns it. */
    long awaitChange(long seen) throws InterruptedException;

    /** Like {@link #awaitChange(long)}, but returns {@code seen} if the time passes first. */
    long awaitChange(long seen, long timeout, TimeUnit unit) throws InterruptedException;

    /** Sets the value. */
    default void set(long value) {
        getAndSet(value);
    }

    /** Sets the value if it is the expected one, and returns whether it was. */
    default boolean compareAndSet(long expected, long value) {
        return compareAndExchange(expected, value) == expected;
    }

    /** Adds to the value, and returns the new one. */
    default long addAndGet(long delta) {
        return getAndAdd(delta) + delta;
    }

    /** Adds one, and returns the old value. */
    default long getAndIncrement() {
        return getAndAdd(1);
    }

    /** Subtracts one, and returns the old value. */
    default long getAndDecrement() {
        return getAndAdd(-1);
    }

    /** Adds one, and returns the new value. */
    default long incrementAndGet() {
        return addAndGet(1);
    }

    /** Subtracts one, and returns the new value. */
    default long decrementAndGet() {
        return addAndGet(-1);
    }

    /** Combines the value with another, and returns the old one. */
    default long getAndAccumulate(long other, LongBinaryOperator combine) {
        return getAndUpdate(value -> combine.applyAsLong(value, other));
    }

    /** Combines the value with another, and returns the new one. */
    default long accumulateAndGet(long other, LongBinaryOperator combine) {
        return updateAndGet(value -> combine.applyAsLong(value, other));
    }

    /** The same as {@link #get}. */
    default long getPlain() {
        return get();
    }

    /** The same as {@link #get}. */
    default long getOpaque() {
        return get();
    }

    /** The same as {@link #get}. */
    default long getAcquire() {
        return get();
    }

    /** The same as {@link #get}. */
    default long longValue() {
        return get();
    }

    /** Returns the value, converted to {@code int}. */
    default int intValue() {
        return (int) get();
    }

    /** Returns the value, converted to {@code float}. */
    default float floatValue() {
        return (float) get();
    }

    /** Returns the value, converted to {@code double}. */
    default double doubleValue() {
        return (double) get();
    }

    /** The same as {@link #set}. */
    default void lazySet(long value) {
        set(value);
    }

    /** The same as {@link #set}. */
    default void setPlain(long value) {
        set(value);
    }

    /** The same as {@link #set}. */
    default void setOpaque(long value) {
        set(value);
    }

    /** The same as {@link #set}. */
    default void setRelease(long value) {
        set(value);
    }

    /** The same as {@link #compareAndExchange}. */
    default long compareAndExchangeAcquire(long expected, long value) {
        return compareAndExchange(expected, value);
    }

    /** The same as {@link #compareAndExchange}. */
    default long compareAndExchangeRelease(long expected, long value) {
        return compareAndExchange(expected, value);
    }

    /** The same as {@link #compareAndSet}. */
    default boolean weakCompareAndSetPlain(long expected, long value) {
        return compareAndSet(expected, value);
    }

    /** The same as {@link #compareAndSet}. */
    default boolean weakCompareAndSetVolatile(long expected, long value) {
        return compareAndSet(expected, value);
    }

    /** The same as {@link #compareAndSet}. */
    default boolean weakCompareAndSetAcquire(long expected, long value) {
        return compareAndSet(expected, value);
    }

    /** The same as {@link #compareAndSet}. */
    default boolean weakCompareAndSetRelease(long expected, long value) {
        return compareAndSet(expected, value);
    }
}
