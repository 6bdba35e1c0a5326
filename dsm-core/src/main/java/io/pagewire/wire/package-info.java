/** How protocol messages are written, read and addressed. */
@NullMarked
package io.pagewire.wire;

import org.jspecify.annotations.NullMarked;
