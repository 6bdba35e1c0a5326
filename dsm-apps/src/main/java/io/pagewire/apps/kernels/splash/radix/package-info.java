/** Radix sort, whose pass over one digit also fills the buckets of the NAS kernel IS. */
@NullMarked
package io.pagewire.apps.kernels.splash.radix;

import org.jspecify.annotations.NullMarked;
