package io.pagewire.net;

/** Has a port {@link DatagramPort#nameSenders name senders} for as long as strangers may be calling. */
public final class SenderNaming {
    /** How long after a stranger's datagram another is expected. */
    private static final long EXPECTED_NS = 1_000_000_000;

    private final DatagramPort port;
    private boolean hasExpected;
    private long expectedNs;

    public SenderNaming(DatagramPort port) {
        this.port = port;
    }

    /** A stranger's datagram that came without its address is lost, but its retry is not. */
    public void expectStrangers(long nowNs) {
        hasExpected = true;
        expectedNs = nowNs;
        port.nameSenders(true);
    }

    /** Stops the naming, unless a stranger is still expected. */
    public void relax(long nowNs) {
        if (!hasExpected || nowNs - expectedNs > EXPECTED_NS) port.nameSenders(false);
    }
}
