/**
 * The fabric in real time. All of a job's datagrams pass through a {@link io.pagewire.net.fabric.live.Router}, which
 * holds each until its modelled arrival; a {@link io.pagewire.net.fabric.live.FabricHost} attaches a node to it.
 */
@NullMarked
package io.pagewire.net.fabric.live;

import org.jspecify.annotations.NullMarked;
