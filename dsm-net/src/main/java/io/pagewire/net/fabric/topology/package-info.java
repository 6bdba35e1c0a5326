/** Which routers are linked to which, and where the nodes are. */
@NullMarked
package io.pagewire.net.fabric.topology;

import org.jspecify.annotations.NullMarked;
