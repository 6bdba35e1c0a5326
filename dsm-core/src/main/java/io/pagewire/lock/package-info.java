/** Locks, conditions and atomics as state machines: each is a token that stays where it was last used. */
@NullMarked
package io.pagewire.lock;

import org.jspecify.annotations.NullMarked;
