/** The keys of a profile, and how their values are read from a file and checked. */
@NullMarked
package io.pagewire.net.fabric.profile;

import org.jspecify.annotations.NullMarked;
