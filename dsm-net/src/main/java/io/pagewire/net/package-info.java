/**
 * The seams between protocol and world. A {@link io.pagewire.net.Machine} is told what arrived and what time it is; a
 * {@link io.pagewire.net.Host} supplies the socket, the clock and the threads, real or simulated.
 */
@NullMarked
package io.pagewire.net;

import org.jspecify.annotations.NullMarked;
