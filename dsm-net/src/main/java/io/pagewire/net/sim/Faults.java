package io.pagewire.net.sim;

import io.pagewire.net.DatagramPort;

/**
 * How the simulated network behaves. A host keeps the two sizes that held when it was added.
 *
 * @param loss the chance that a datagram is lost
 * @param duplication the chance that it arrives twice
 * @param reordering the chance that it lags, so that later ones can overtake it
 * @param minDelayNs the least time that it takes
 * @param maxDelayNs the most time that it takes, unless it lags
 * @param maxDatagramBytes the largest datagram that a host may send
 * @param receiveBufferBytes how much may wait for a host before arrivals are dropped
 */
public record Faults(
        double loss,
        double duplication,
        double reordering,
        long minDelayNs,
        long maxDelayNs,
        int maxDatagramBytes,
        int receiveBufferBytes) {
    /** A perfect network with a small, fixed delay. */
    public static final Faults NONE = new Faults(0, 0, 0, 10_000, 10_000, DatagramPort.MAX_DATAGRAM_BYTES, 4 << 20);

    public Faults {
        checkChance("loss", loss);
        checkChance("duplication", duplication);
        checkChance("reordering", reordering);
        if (minDelayNs < 0 || maxDelayNs < minDelayNs) {
            throw new IllegalArgumentException("no delay lies from " + minDelayNs + " to " + maxDelayNs + " ns");
        }
        DatagramPort.checkSizes(maxDatagramBytes, receiveBufferBytes);
    }

    public Faults loss(double chance) {
        return chances(chance, duplication, reordering);
    }

    public Faults duplication(double chance) {
        return chances(loss, chance, reordering);
    }

    public Faults reordering(double chance) {
        return chances(loss, duplication, chance);
    }

    public Faults delay(long minNs, long maxNs) {
        return new Faults(loss, duplication, reordering, minNs, maxNs, maxDatagramBytes, receiveBufferBytes);
    }

    public Faults maxDatagramBytes(int bytes) {
        return new Faults(loss, duplication, reordering, minDelayNs, maxDelayNs, bytes, receiveBufferBytes);
    }

    public Faults receiveBufferBytes(int bytes) {
        return new Faults(loss, duplication, reordering, minDelayNs, maxDelayNs, maxDatagramBytes, bytes);
    }

    private Faults chances(double loss, double duplication, double reordering) {
        return new Faults(loss, duplication, reordering, minDelayNs, maxDelayNs, maxDatagramBytes, receiveBufferBytes);
    }

    private static void checkChance(String name, double chance) {
        if (!(chance >= 0 && chance <= 1)) throw new IllegalArgumentException(name + " must be 0 to 1, not " + chance);
    }
}
