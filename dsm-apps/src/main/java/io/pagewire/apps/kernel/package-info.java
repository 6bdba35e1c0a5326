/** What all kernels share: checking input, timing, counting, progress and reporting. */
@NullMarked
package io.pagewire.apps.kernel;

import org.jspecify.annotations.NullMarked;
