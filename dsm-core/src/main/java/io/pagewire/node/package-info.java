/** One node: wires the state machines together, and turns them into blocking calls through the scheduler. */
@NullMarked
package io.pagewire.node;

import org.jspecify.annotations.NullMarked;
