package io.pagewire.net.sim;

import io.pagewire.net.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A cluster in virtual time. The seed decides every delay, fault and switch between threads, so it replays a run.
 *
 * <p>Simulated threads are real threads, of which one runs at a time; they must block only through their host. Call
 * this class from them, or from the thread that calls {@link #run} while no run is going on.
 */
public final class Simulation {
    private final Timeline timeline = new Timeline();
    private final List<SimHost> hosts = new ArrayList<>();
    private final Dispatcher dispatcher;
    private final Network network;

    public Simulation(long seed, Faults faults) {
        SplittableRandom random = new SplittableRandom(seed);
        dispatcher = new Dispatcher(seed, timeline, random.split());
        network = new Network(timeline, random.split(), faults);
    }

    /** Adds a host. Hosts are numbered from 0 in this order. */
    public Host addHost() {
        SimHost host = new SimHost(timeline, dispatcher, network);
        hosts.add(host);
        return host;
    }

    /**
     * Runs until all forked threads have ended and all started machines have finished. Rethrows the first exception
     * that escapes a thread. However it ends, every thread has been unwound.
     *
     * @param limitNs how much virtual time may pass
     * @throws AssertionError with the seed and the blocked threads, on a hang or at the limit
     */
    public void run(long limitNs) {
        dispatcher.run(limitNs);
    }

    /** Changes what happens to the datagrams sent from now on. */
    public void setFaults(Faults faults) {
        network.setFaults(faults);
    }

    /** Changes what happens to the datagrams sent to one host, until the faults of all are next set. */
    public void setFaults(int host, Faults faults) {
        network.setFaults(host, faults);
    }

    /** Changes what multicast does from now on, at every host and those added later. */
    public void setMulticast(Multicast mode) {
        network.setMulticast(mode);
    }

    /** Changes what multicast does at one host from now on. */
    public void setMulticast(int host, Multicast mode) {
        network.setMulticast(host, mode);
    }

    /** Keeps back what one host sends to another from now on. */
    public void hold(int from, int to) {
        network.hold(from, to);
    }

    /** Delivers what was kept back, in order and without loss, and holds no more. */
    public void release(int from, int to) {
        network.release(from, to);
    }

    /** Loses the next datagram that one host sends to another. Each call loses one more. */
    public void dropNext(int from, int to) {
        network.dropNext(from, to);
    }

    /** Cuts a host off for good. Its threads and timers go on, and {@link #run} still waits for them. */
    public void crash(int host) {
        hosts.get(host).crash();
    }

    /** Takes a host off its core for a while: it reads nothing, runs no timer, and nobody becomes its owner. */
    public void pause(int host, long durationNs) {
        hosts.get(host).pause(durationNs);
    }

    /** Returns the virtual time, which starts at 0. */
    public long nowNs() {
        return timeline.nowNs();
    }

    /** Returns a hash of the time and order of all events so far, and of the route and length of each datagram. */
    public long fingerprint() {
        return timeline.fingerprint();
    }
}
