/** The {@code peers} command: Pagewire beside other systems, with ratios, targets and a chart. */
@NullMarked
package io.pagewire.bench.peers;

import org.jspecify.annotations.NullMarked;
