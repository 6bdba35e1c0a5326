/** The benchmark command: which cases there are, how they are run under JMH, and the table of results. */
@NullMarked
package io.pagewire.bench;

import org.jspecify.annotations.NullMarked;
