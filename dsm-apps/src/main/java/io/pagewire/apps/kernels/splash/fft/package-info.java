/** The six-step fast Fourier transform. */
@NullMarked
package io.pagewire.apps.kernels.splash.fft;

import org.jspecify.annotations.NullMarked;
