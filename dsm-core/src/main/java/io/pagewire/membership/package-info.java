/** Joining, leaving and failing, as state machines that are told the time. */
@NullMarked
package io.pagewire.membership;

import org.jspecify.annotations.NullMarked;
