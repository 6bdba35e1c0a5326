/** Blocked LU factorisation of a dense matrix. */
@NullMarked
package io.pagewire.apps.kernels.splash.lu;

import org.jspecify.annotations.NullMarked;
