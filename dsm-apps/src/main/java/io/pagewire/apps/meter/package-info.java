/** Loads classes with their bytecode rewritten, so that a simulation can price and follow what they do. */
@NullMarked
package io.pagewire.apps.meter;

import org.jspecify.annotations.NullMarked;
