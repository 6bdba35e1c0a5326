/** What every host does in the same way, whether its socket and clock are real or simulated. */
@NullMarked
package io.pagewire.net.drive;

import org.jspecify.annotations.NullMarked;
