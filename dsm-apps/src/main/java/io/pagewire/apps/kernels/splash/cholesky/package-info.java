/**
 * Sparse Cholesky factorisation. Every node analyses the matrix for itself ({@code MinimumDegree}, {@code
 * EliminationTree}, {@code Panels}, {@code Schedule}). The parallel program is {@code FanOut}, with {@code PanelQueues}
 * and {@code SharedFactor}.
 */
@NullMarked
package io.pagewire.apps.kernels.splash.cholesky;

import org.jspecify.annotations.NullMarked;
