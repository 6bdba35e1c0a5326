/** The travelling-salesman kernel: a reader of TSPLIB files, and exact branch and bound over a shared queue. */
@NullMarked
package io.pagewire.apps.kernels.treadmarks.tsp;

import org.jspecify.annotations.NullMarked;
