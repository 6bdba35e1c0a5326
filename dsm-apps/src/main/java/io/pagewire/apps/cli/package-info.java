/** The {@code dsm} command line. */
@NullMarked
package io.pagewire.apps.cli;

import org.jspecify.annotations.NullMarked;
