package io.pagewire.net.sim;

/** Something that happens at a virtual time. It is on the {@link Timeline} at most once, and may be put there again. */
final class Event {
    static final int UNSCHEDULED = -1;

    final Runnable action;
    long timeNs;

    /** Orders events of the same time. */
    long number;

    int heapIndex = UNSCHEDULED;

    Event(Runnable action) {
        this.action = action;
    }

    boolean isScheduled() {
        return heapIndex != UNSCHEDULED;
    }

    boolean isBefore(Event other) {
        return timeNs != other.timeNs ? timeNs < other.timeNs : number < other.number;
    }
}
