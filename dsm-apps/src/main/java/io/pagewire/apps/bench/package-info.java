/** Repeated runs of kernels, compared with their plain Java versions. */
@NullMarked
package io.pagewire.apps.bench;

import org.jspecify.annotations.NullMarked;
