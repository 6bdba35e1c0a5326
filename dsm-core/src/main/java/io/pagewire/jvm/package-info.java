/** What ties nodes to a real JVM: UDP hosts or simulated ones, threads and shutdown. */
@NullMarked
package io.pagewire.jvm;

import org.jspecify.annotations.NullMarked;
