package io.pagewire.net;

import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** A node's protocol stack as its {@link Host} sees it. Every call is made by the current owner. */
public interface Machine {
    /** Takes one datagram. The buffer is valid only during the call. */
    void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs);

    /** Returns whether {@link #poll} has work before its deadline. Cheap: it is asked whenever an owner leaves. */
    boolean hasWork();

    /**
     * Runs the timers that are due and sends what is queued. The time was read after the last poll had returned.
     *
     * @return nanoseconds until it must be called again, or {@link Scheduler#FOREVER}
     */
    long poll(long nowNs);

    /** Reports that another call of this interface threw, or that the port broke. Driving goes on until finished. */
    void onError(Throwable error);

    /** Returns whether the host should close the port and stop driving. Asked after each {@link #poll}. */
    boolean isFinished();
}
