/** Synthetic traffic, to measure latency against load. */
@NullMarked
package io.pagewire.net.fabric.traffic;

import org.jspecify.annotations.NullMarked;
