/** Kernels of the NAS Parallel Benchmarks. */
@NullMarked
package io.pagewire.apps.kernels.nas;

import org.jspecify.annotations.NullMarked;
