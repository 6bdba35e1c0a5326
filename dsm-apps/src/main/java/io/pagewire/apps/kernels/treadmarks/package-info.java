/** The programs that TreadMarks was measured with. */
@NullMarked
package io.pagewire.apps.kernels.treadmarks;

import org.jspecify.annotations.NullMarked;
