/** A host on a real UDP socket, driven by whichever thread waits. */
@NullMarked
package io.pagewire.net.udp;

import org.jspecify.annotations.NullMarked;
