/** The work that is measured, on Pagewire's public API and on the plain JDK for the baselines. */
@NullMarked
package io.pagewire.bench.workloads;

import org.jspecify.annotations.NullMarked;
