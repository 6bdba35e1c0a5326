/** What the fabric's commands print and draw. */
@NullMarked
package io.pagewire.apps.fabric;

import org.jspecify.annotations.NullMarked;
