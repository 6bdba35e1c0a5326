package io.pagewire.net.reliable;

/** A link's smoothed round trip and its variation, with the gains of RFC 6298. */
final class RoundTrip {
    private static final int STAMP_SHIFT = 10;
    private static final long GUESS_NS = 10_000_000;

    /** Anything longer measures a pause of one end, not the path. */
    private static final long MAX_SAMPLE_NS = 500_000_000;

    private long smoothedNs = GUESS_NS;
    private long variationNs = GUESS_NS / 2;
    private boolean isMeasured;

    /** Returns a time or a duration in the wire's unit, about a microsecond. Stamps wrap. */
    static int stamp(long timeNs) {
        return (int) (timeNs >> STAMP_SHIFT);
    }

    void onEcho(int echoStamp, long nowNs) {
        long sampleNs = Math.min(MAX_SAMPLE_NS, (long) Math.max(0, stamp(nowNs) - echoStamp) << STAMP_SHIFT);
        if (isMeasured) {
            variationNs += (Math.abs(sampleNs - smoothedNs) - variationNs) / 4;
            smoothedNs += (sampleNs - smoothedNs) / 8;
        } else {
            isMeasured = true;
            smoothedNs = sampleNs;
            variationNs = sampleNs / 2;
        }
    }

    /** Returns a time that few round trips exceed. */
    long boundNs() {
        return smoothedNs + Math.max(4 * variationNs, smoothedNs / 4);
    }
}
