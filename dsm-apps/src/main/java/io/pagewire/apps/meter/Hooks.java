package io.pagewire.apps.meter;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What rewritten code calls in place of the JDK's methods of the same names. See {@link Redirecting}. */
public final class Hooks {
    private static volatile @Nullable World current;
    private static volatile long startMillis;

    private Hooks() {}

    /** Puts rewritten code into a world, or back into the JVM's own. */
    public static void enter(@Nullable World world) {
        startMillis = System.currentTimeMillis();
        Spins.reset();
        current = world;
    }

    static Optional<World> world() {
        return Optional.ofNullable(current).filter(World::hasCaller);
    }

    public static long nanoTime() {
        return world().map(World::nanoTime).orElseGet(System::nanoTime);
    }

    public static long currentTimeMillis() {
        return world().map(world -> startMillis + TimeUnit.NANOSECONDS.toMillis(world.nanoTime()))
                .orElseGet(System::currentTimeMillis);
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
