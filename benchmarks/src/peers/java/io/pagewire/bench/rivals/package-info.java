/** The JVM peers, each with its main class. Only the Maven profile {@code peers} compiles them. */
@NullMarked
package io.pagewire.bench.rivals;

import org.jspecify.annotations.NullMarked;
