package io.pagewire.net.fabric.live;

/** Numbers the frames between one node and the router, which shows on any system what a full socket has dropped. */
final class Serials {
    private int sent;
    private int received;

    /** Returns the next frame's serial. The first is 1, and they wrap. */
    int next() {
        return ++sent;
    }

    /** Has the other end count so many frames as dropped. */
    void skip(int frames) {
        sent += frames;
    }

    /** Takes an arrival's serial, and returns how many frames are missing before it. */
    int missedBefore(int serial) {
        int step = serial - received;
        if (step <= 0) return 0;
        received = serial;
        return step - 1;
    }
}
