package io.pagewire.apps.meter;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What rewritten code calls in place of the JDK's methods of the same names. See {@link Redirecting}. */
public final class Hooks {
    /** Fixed, so that a program which reads the date repeats too. */
    private static final Instant START = Instant.parse("2000-01-01T00:00:00Z");

    private static volatile @Nullable World current;

    private Hooks() {}

    /** Puts rewritten code into a world, or back into the JVM's own. */
    public static void enter(@Nullable World world) {
        Spins.reset();
        current = world;
    }

    static Optional<World> world() {
        return Optional.ofNullable(current).filter(World::hasCaller);
    }

    static void requireSimulatedCaller() {
        World world = current;
        if (world != null) world.requireCaller();
    }

    public static long nanoTime() {
        return world().map(World::nanoTime).orElseGet(System::nanoTime);
    }

    public static long currentTimeMillis() {
        return now().toEpochMilli();
    }

    public static Instant now() {
        return world().map(world -> START.plusNanos(world.nanoTime())).orElseGet(Instant::now);
    }

    public static Instant now(Clock clock) {
        return clock.equals(Clock.system(clock.getZone())) ? now() : clock.instant();
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (millis < 0 || nanos < 0) throw new IllegalArgumentException("timeout value is negative");
        sleep(Duration.ofMillis(millis).plusNanos(nanos));
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(TimeUnit.NANOSECONDS, TimeUnit.NANOSECONDS.convert(duration));
    }

    public static void sleep(TimeUnit unit, long count) throws InterruptedException {
        Optional<World> world = world();
        if (world.isPresent()) world.get().sleep(unit.toNanos(count));
        else unit.sleep(count);
    }

    public static void exit(int status) {
        exit(Runtime.getRuntime(), status);
    }

    public static void exit(Runtime runtime, int status) {
        World world = current;
        if (world == null) runtime.exit(status);
        else world.exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        exit(runtime, status);
    }
}
