/** Where a node listens and where it finds rank 0: names, interfaces and routes. */
@NullMarked
package io.pagewire.jvm.address;

import org.jspecify.annotations.NullMarked;
