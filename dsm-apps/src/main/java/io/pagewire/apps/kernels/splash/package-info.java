/** Kernels and applications of the SPLASH-2 suite. */
@NullMarked
package io.pagewire.apps.kernels.splash;

import org.jspecify.annotations.NullMarked;
