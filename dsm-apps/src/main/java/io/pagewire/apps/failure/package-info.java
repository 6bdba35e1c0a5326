/** How a failure is described, ranked against others and turned into an exit status. */
@NullMarked
package io.pagewire.apps.failure;

import org.jspecify.annotations.NullMarked;
