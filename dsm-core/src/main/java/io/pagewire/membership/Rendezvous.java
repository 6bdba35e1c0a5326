package io.pagewire.membership;

import io.pagewire.Adaptation;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.net.Transport;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;

/** Forms a job out of nodes that start in any order. A failure to join is thrown from the call that finds it. */
public abstract sealed class Rendezvous permits Coordinator, Joiner {
    private static final Greeting[] GREETINGS = Greeting.values();
    private static final int NODES_AT_FULL_PACE = 32;

    /** After this much silence, at full pace, the other side is taken to be gone. */
    static final long GONE_NS = 1_000_000_000;

    final DsmConfig config;
    final Transport transport;
    final InetSocketAddress own;
    final Whereabouts whereabouts;
    private final Consumer<Roster> onJoined;
    private final long deadlineNs;
    private final MessageReader reader = new MessageReader();
    private final MessageWriter draft = new MessageWriter();
    private boolean joined;
    private long malformed;

    Rendezvous(
            DsmConfig config,
            Transport transport,
            InetSocketAddress own,
            Whereabouts whereabouts,
            long nowNs,
            Consumer<Roster> onJoined) {
        this.own = own;
        this.whereabouts = whereabouts;
        this.config = config;
        this.transport = transport;
        this.onJoined = onJoined;
        deadlineNs = nowNs + config.joinTimeout().toNanos();
    }

    /** Makes this node's side. The random number becomes the job's token on rank 0, and a nonce elsewhere. */
    public static Rendezvous of(
            DsmConfig config,
            Transport transport,
            InetSocketAddress own,
            Whereabouts whereabouts,
            long random,
            long nowNs,
            Consumer<Roster> onJoined) {
        return config.rank().orElse(-1) == 0
                ? new Coordinator(config, transport, own, whereabouts, random, nowNs, onJoined)
                : new Joiner(config, transport, own, whereabouts, random, nowNs, onJoined);
    }

    /** Returns how many times longer the periods of joining are in a job of this size. */
    public static int slowdown(int nodes) {
        return Math.max(1, nodes / NODES_AT_FULL_PACE);
    }

    /** Runs the timers, until this node has joined. Returns the nanoseconds until the next call. */
    public final long poll(long nowNs) {
        if (nowNs - deadlineNs >= 0) throw onTimeout(nowNs);
        return Math.min(deadlineNs - nowNs, advance(nowNs));
    }

    public final void onGreeting(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        try {
            reader.wrap(buffer, offset, length);
            onGreeting(from, Codes.read(reader, GREETINGS), reader.getLong(), reader, nowNs);
        } catch (MalformedMessageException e) {
            malformed++;
        }
    }

    /** Returns whether the address is that of a node which has been admitted here. */
    public abstract boolean knows(InetSocketAddress address);

    public final long malformedGreetings() {
        return malformed;
    }

    abstract long advance(long nowNs);

    abstract DsmException onTimeout(long nowNs);

    abstract void onGreeting(InetSocketAddress from, Greeting greeting, long nonce, MessageReader in, long nowNs);

    /** Returns a period of joining, made longer in a large job so that rank 0 is asked no more often in all. */
    final long paced(long ns) {
        return ns * slowdown(config.nodes());
    }

    final boolean isJoined() {
        return joined;
    }

    final void join(Roster roster) {
        joined = true;
        whereabouts.onJoined(roster);
        onJoined.accept(roster);
    }

    final MessageWriter begin(Greeting greeting, long nonce) {
        return draft.clear().putCode(greeting).putLong(nonce);
    }

    final void send(InetSocketAddress to, MessageWriter greeting) {
        transport.greet(to, greeting.buffer(), 0, greeting.length());
    }

    /** Asks to join at each address where a rank 0 may be. */
    final void ask(long nonce) {
        for (InetSocketAddress coordinator : whereabouts.coordinators()) {
            MessageWriter out = begin(Greeting.JOIN, nonce);
            Version.write(out);
            new Request(
                            config.nodes(),
                            config.rank().orElse(Request.NO_RANK),
                            jobHash(),
                            adaptationsOn(),
                            coordinator,
                            own.getAddress().isAnyLocalAddress(),
                            whereabouts.site())
                    .write(out);
            send(coordinator, out);
        }
    }

    final long jobHash() {
        return config.job().chars().asLongStream().reduce(0, (hash, next) -> (hash + next) * 0x9e3779b97f4a7c15L);
    }

    final long adaptationsOn() {
        return Stream.of(Adaptation.values())
                .filter(config::isEnabled)
                .mapToLong(each -> 1L << Codes.of(each))
                .sum();
    }

    final String timedOut(String state) {
        return "the cluster did not form within " + describe(config.joinTimeout()) + ": " + state
                + transport.lastMismatch().map(who -> "; " + who).orElse("");
    }

    static DsmException failure(String message) {
        return new DsmException(Reason.JOIN, DsmException.NO_RANK, message);
    }

    static String describe(Duration duration) {
        return duration.toMillis() % 1000 == 0 ? duration.toSeconds() + " s" : duration.toMillis() + " ms";
    }
}
