/** Molecular dynamics of water, with a lock for each molecule. */
@NullMarked
package io.pagewire.apps.kernels.splash.water;

import org.jspecify.annotations.NullMarked;
