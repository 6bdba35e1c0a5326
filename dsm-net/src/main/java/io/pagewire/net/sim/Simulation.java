package io.pagewire.net.sim;

import io.pagewire.net.Host;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.secure.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A cluster in virtual time: on a network with faults, to test a protocol, or on a modelled machine, to time one. The
 * seed decides every delay, fault and switch between threads, so it replays a run.
 *
 * <p>Simulated threads are real threads, of which one runs at a time; they must block only through their host. Call
 * this class from them, or from the thread that calls {@link #run} while no run is going on.
 */
public final class Simulation {
    /** A simulated thread that has begun and not ended, with the real thread that carries it. */
    public record LiveThread(int host, Thread carrier) {}

    private final Timeline timeline = new Timeline();
    private final List<SimHost> hosts = new ArrayList<>();
    private final Dispatcher dispatcher;
    private final Network network;
    private final Supplier<SimHost> newHost;

    public Simulation(long seed, Faults faults) {
        SplittableRandom random = new SplittableRandom(seed);
        dispatcher = new Dispatcher(seed, timeline, random.split(), true);
        network = new Network(timeline, random.split(), faults);
        newHost = () -> new ErraticHost(timeline, dispatcher, network);
    }

    /** Models a machine with room for so many hosts. Its network has no faults, and takes none. */
    public Simulation(long seed, Profile profile, int nodes, ComputeClock clock) {
        SplittableRandom random = new SplittableRandom(seed);
        dispatcher = new Dispatcher(seed, timeline, random.split(), false);
        network = new FabricNetwork(timeline, random.split(), profile, nodes);
        newHost = () -> new ModelledHost(timeline, dispatcher, network, profile, clock);
    }

    /** Adds a host. Hosts are numbered from 0 in this order. */
    public Host addHost() {
        SimHost host = newHost.get();
        hosts.add(host);
        return host;
    }

    /** Has a host seal its datagrams, with salts that follow from the seed. Called before it is started. */
    public void seal(int host, Secret secret, long seed) {
        hosts.get(host).seal(secret, new SplittableRandom(seed));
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

    /** Has {@link #run} unwind all threads and return, once the caller next calls its host or ends. */
    public void stop() {
        dispatcher.stop();
    }

    /** Runs an action, which must not block, after some virtual time. It does not keep {@link #run} from returning. */
    public void after(long delayNs, Runnable action) {
        timeline.schedule(new Event(action), delayNs);
    }

    /** Has a modelled host take time for its machine's work, of which the supplier keeps a running total in cycles. */
    public void chargeFor(int host, LongSupplier cycles) {
        hosts.get(host).chargeFor(cycles);
    }

    /** Returns whether every thread waits without a timeout, and no machine has worked since a time. */
    public boolean isStuckSince(long timeNs) {
        return isQuietSince(timeNs, SimThread::waitsWithoutTimeout);
    }

    /** Like {@link #isStuckSince}, but leaves out the threads that have run since then. */
    public boolean areOthersStuckSince(long timeNs) {
        return isQuietSince(timeNs, thread -> thread.ranNs > timeNs || thread.waitsWithoutTimeout());
    }

    private boolean isQuietSince(long timeNs, Predicate<SimThread> isQuiet) {
        return dispatcher.live().stream().allMatch(isQuiet)
                && hosts.stream().allMatch(host -> host.workedNs() <= timeNs);
    }

    /** Returns the live threads, oldest first. */
    public List<LiveThread> threads() {
        return dispatcher.live().stream()
                .filter(SimThread::hasStarted)
                .map(Simulation::describe)
                .toList();
    }

    /** Returns the thread that is running, if any. Any real thread may ask. */
    public Optional<LiveThread> running() {
        return Optional.ofNullable(dispatcher.current())
                .filter(SimThread::hasStarted)
                .map(Simulation::describe);
    }

    /** Returns whether the caller is the thread that is running. Any real thread may ask. */
    public boolean isCallerSimulated() {
        return dispatcher.isCallerSimulated();
    }

    /** Returns the host of the calling thread, or refuses one that is not simulated. */
    public int hostOfCaller() {
        dispatcher.requireSimulatedCaller();
        return Objects.requireNonNull(dispatcher.current()).host;
    }

    /** Returns what the first thread that was not simulated got for calling a modelled host. Any thread may ask. */
    public Optional<IllegalStateException> intrusion() {
        return Optional.ofNullable(dispatcher.intrusion());
    }

    private static LiveThread describe(SimThread thread) {
        return new LiveThread(thread.host, thread.carrier());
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

    /** Tells the hosts that are added from now on that only this length is sure to arrive, so that they probe. */
    public void setSureDatagramBytes(int bytes) {
        network.setSureDatagramBytes(bytes);
    }

    /** Silently loses, from now on, every longer datagram that one host sends to another. */
    public void limitPath(int from, int to, int datagramBytes) {
        network.limitPath(from, to, datagramBytes);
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
