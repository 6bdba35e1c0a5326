/** Starts the measured processes of each system, in network namespaces of their own. */
@NullMarked
package io.pagewire.bench.launch;

import org.jspecify.annotations.NullMarked;
