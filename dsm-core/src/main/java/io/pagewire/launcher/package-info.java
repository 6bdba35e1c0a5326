/** Reads a node's place in its job from the variables of the launcher that started it. */
@NullMarked
package io.pagewire.launcher;

import org.jspecify.annotations.NullMarked;
