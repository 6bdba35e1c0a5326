/** Runs kernels and programs on a modelled machine, in virtual time. */
@NullMarked
package io.pagewire.apps.simulate;

import org.jspecify.annotations.NullMarked;
