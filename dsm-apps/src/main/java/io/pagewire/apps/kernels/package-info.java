/** The kernels: benchmarks that check their own answers, and examples of the public API. */
@NullMarked
package io.pagewire.apps.kernels;

import org.jspecify.annotations.NullMarked;
