/** Reliable, ordered messages over datagrams, as state machines that are told the time. */
@NullMarked
package io.pagewire.net.reliable;

import org.jspecify.annotations.NullMarked;
