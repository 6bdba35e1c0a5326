/** Barriers of nodes and of threads, and collectives, as state machines. Their messages carry write notices. */
@NullMarked
package io.pagewire.barrier;

import org.jspecify.annotations.NullMarked;
