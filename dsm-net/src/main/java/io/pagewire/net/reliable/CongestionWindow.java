package io.pagewire.net.reliable;

/**
 * How much the path to one peer is trusted to carry at once, in charged bytes. A queue that overflows loses datagrams
 * in clusters, so only a cluster shrinks the window: scattered loss says nothing about the load.
 */
final class CongestionWindow {
    private static final int FIRST_DATAGRAMS = 32;
    private static final int MIN_DATAGRAMS = 4;
    private static final int SAMPLE_DATAGRAMS = 64;
    private static final int CLUSTER_LOSSES = 5;

    private int datagramChargeBytes;
    private long bytes;
    private boolean isSlowStart = true;
    private int sampledDatagrams;
    private int sampledLosses;
    private long backOffSerial;

    CongestionWindow(int datagramChargeBytes) {
        resize(datagramChargeBytes);
    }

    /** Takes the charge of a full datagram, whenever that changes. */
    void resize(int datagramChargeBytes) {
        this.datagramChargeBytes = datagramChargeBytes;
        bytes = Math.max(bytes, (long) (isSlowStart ? FIRST_DATAGRAMS : MIN_DATAGRAMS) * datagramChargeBytes);
    }

    /** Forgets the losses up to this serial, which had another cause than the load. */
    void forgive(long lastSerial) {
        isSlowStart = true;
        backOffSerial = lastSerial;
        startSample();
    }

    /** Returns the window, or the credit if that is less. */
    int within(int creditBytes) {
        return (int) Math.min(bytes, creditBytes);
    }

    void onDelivered(int chargeBytes, int inFlightBytes) {
        if (++sampledDatagrams >= SAMPLE_DATAGRAMS) startSample();
        // A window that is not being filled has not been put to the test.
        if (2L * inFlightBytes < bytes) return;
        bytes += isSlowStart ? chargeBytes : Math.max(1, (long) chargeBytes * datagramChargeBytes / bytes);
    }

    void onLost(long serial, long lastSerial, int creditBytes) {
        // What left before the last back-off met the old load.
        if (serial <= backOffSerial || ++sampledLosses < CLUSTER_LOSSES) return;
        bytes = Math.max((long) MIN_DATAGRAMS * datagramChargeBytes, within(creditBytes) * 2L / 3);
        isSlowStart = false;
        backOffSerial = lastSerial;
        startSample();
    }

    private void startSample() {
        sampledDatagrams = 0;
        sampledLosses = 0;
    }
}
