/** Pictures as SVG. */
@NullMarked
package io.pagewire.apps.chart;

import org.jspecify.annotations.NullMarked;
