package io.pagewire.membership;

import io.pagewire.net.SocketAddresses;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A node that has asked rank 0 to admit it, as seen at one of its addresses. */
final class Applicant {
    final InetSocketAddress address;
    final long nonce;
    final Request request;
    final boolean isBesideRankZero;
    int rank;
    long heardNs;

    /** The same node, if it has also asked in the other IP version. */
    private @Nullable Applicant twin;

    Applicant(InetSocketAddress address, long nonce, Request request) {
        this.address = address;
        this.nonce = nonce;
        this.request = request;
        isBesideRankZero = request.isBesideRankZero(address.getAddress());
        rank = request.rank();
    }

    void alsoAskedAs(Applicant other) {
        if (other.isIpv6() != isIpv6()) twin = other;
    }

    /** Returns this node as peers can reach it in an IP version, if they can. */
    @Nullable
    Applicant over(boolean ipv6) {
        return isBesideRankZero || isIpv6() == ipv6 ? this : twin;
    }

    private boolean isIpv6() {
        return address.getAddress() instanceof Inet6Address;
    }

    @Override
    public String toString() {
        return rank == Request.NO_RANK ? SocketAddresses.describe(address) : "rank " + rank;
    }
}
