/** Hosts, threads and a faulty network in virtual time, all decided by one seed. */
@NullMarked
package io.pagewire.net.sim;

import org.jspecify.annotations.NullMarked;
