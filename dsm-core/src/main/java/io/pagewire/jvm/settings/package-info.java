/** The definition of each setting, and how its text is read. */
@NullMarked
package io.pagewire.jvm.settings;

import org.jspecify.annotations.NullMarked;
