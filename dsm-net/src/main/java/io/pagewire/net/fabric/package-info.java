/** A model of interconnection networks. It opens no socket, reads no clock and starts no thread. */
@NullMarked
package io.pagewire.net.fabric;

import org.jspecify.annotations.NullMarked;
