/** Moves flits through routers, from one event to the next. Times are picoseconds. */
@NullMarked
package io.pagewire.net.fabric.engine;

import org.jspecify.annotations.NullMarked;
