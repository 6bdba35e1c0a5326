/** A user's program: compiling it, loading it and calling its main method. */
@NullMarked
package io.pagewire.apps.program;

import org.jspecify.annotations.NullMarked;
