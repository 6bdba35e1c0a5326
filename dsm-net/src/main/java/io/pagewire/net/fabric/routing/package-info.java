/** Which way a packet may go next, and whether those ways can deadlock. */
@NullMarked
package io.pagewire.net.fabric.routing;

import org.jspecify.annotations.NullMarked;
