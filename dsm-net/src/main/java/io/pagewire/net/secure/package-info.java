/**
 * Encrypts and authenticates datagrams under a shared secret. Like the transport above it, this is a state machine that
 * opens no socket and reads no clock.
 */
@NullMarked
package io.pagewire.net.secure;

import org.jspecify.annotations.NullMarked;
