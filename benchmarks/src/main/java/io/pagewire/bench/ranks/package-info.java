/** What runs inside the processes that the {@code peers} command starts. */
@NullMarked
package io.pagewire.bench.ranks;

import org.jspecify.annotations.NullMarked;
