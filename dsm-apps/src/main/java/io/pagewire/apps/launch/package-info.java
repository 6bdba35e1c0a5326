/** The launcher: starts a JVM for each node, relays their output and stops them all together. */
@NullMarked
package io.pagewire.apps.launch;

import org.jspecify.annotations.NullMarked;
