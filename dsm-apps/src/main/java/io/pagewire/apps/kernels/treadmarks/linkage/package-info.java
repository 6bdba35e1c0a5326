/** Genetic linkage analysis, in the pattern of ILINK. */
@NullMarked
package io.pagewire.apps.kernels.treadmarks.linkage;

import org.jspecify.annotations.NullMarked;
