/** The {@code wide} command: the cost of every public operation, at two sizes and two numbers of threads. */
@NullMarked
package io.pagewire.bench.wide;

import org.jspecify.annotations.NullMarked;
