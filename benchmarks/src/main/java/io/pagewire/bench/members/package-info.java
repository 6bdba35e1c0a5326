/** What the workloads need of a system, with the implementations for Pagewire and for threads. */
@NullMarked
package io.pagewire.bench.members;

import org.jspecify.annotations.NullMarked;
