/** Quicksort with a shared task queue. */
@NullMarked
package io.pagewire.apps.kernels.treadmarks.quicksort;

import org.jspecify.annotations.NullMarked;
