/** Barnes-Hut gravity, on an octree that is built under locks. */
@NullMarked
package io.pagewire.apps.kernels.splash.barnes;

import org.jspecify.annotations.NullMarked;
