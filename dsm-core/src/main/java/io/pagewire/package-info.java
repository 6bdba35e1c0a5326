/**
 * Pagewire's public API: arrays, locks and barriers shared between JVMs. Start at {@link io.pagewire.Dsm}. The packages
 * below this one are internal.
 */
@NullMarked
package io.pagewire;

import org.jspecify.annotations.NullMarked;
