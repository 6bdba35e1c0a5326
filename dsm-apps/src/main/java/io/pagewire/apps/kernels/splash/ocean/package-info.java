/** Currents in an ocean basin, by stencil sweeps and multigrid. */
@NullMarked
package io.pagewire.apps.kernels.splash.ocean;

import org.jspecify.annotations.NullMarked;
