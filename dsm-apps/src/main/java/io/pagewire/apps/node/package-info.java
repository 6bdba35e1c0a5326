/** What runs inside a JVM that the launcher started, and the folder through which the two talk. */
@NullMarked
package io.pagewire.apps.node;

import org.jspecify.annotations.NullMarked;
