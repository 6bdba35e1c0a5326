/** The part of a lock that threads use without owning the protocol, and which is therefore no state machine. */
@NullMarked
package io.pagewire.thin;

import org.jspecify.annotations.NullMarked;
