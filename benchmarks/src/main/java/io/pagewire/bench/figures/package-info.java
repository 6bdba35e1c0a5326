/** Units, and summaries of samples. */
@NullMarked
package io.pagewire.bench.figures;

import org.jspecify.annotations.NullMarked;
