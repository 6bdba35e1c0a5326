package io.pagewire.net.drive;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Host;
import io.pagewire.net.Machine;
import io.pagewire.net.secure.SealedPort;
import io.pagewire.net.secure.Secret;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The rules of starting and waiting, around the steps in which hosts differ. */
public abstract class AbstractHost implements Host {
    private @Nullable SealedPort sealed;

    /** Seals all that passes the port. Called before the port is used. */
    public final void seal(Secret secret, RandomGenerator salts) {
        sealed = new SealedPort(barePort(), secret, salts);
    }

    @Override
    public final DatagramPort port() {
        return sealed == null ? barePort() : sealed;
    }

    @Override
    public final void start(Machine machine) {
        enter();
        try {
            startDriving(sealed == null ? machine : sealed.around(machine));
        } finally {
            exit();
        }
    }

    @Override
    public final void await(BooleanSupplier condition) {
        checkOwner();
        boolean wasInterrupted = false;
        try {
            while (!condition.getAsBoolean()) {
                wasInterrupted |= Thread.interrupted();
                block(condition, FOREVER);
            }
        } finally {
            if (wasInterrupted) Thread.currentThread().interrupt();
        }
    }

    @Override
    public final boolean await(BooleanSupplier condition, long timeoutNs) throws InterruptedException {
        checkOwner();
        long startNs = nanoTime();
        long leftNs = timeoutNs;
        while (!condition.getAsBoolean()) {
            if (Thread.interrupted()) throw new InterruptedException();
            if (leftNs <= 0) return false;
            block(condition, leftNs);
            leftNs = Timeouts.leftNs(timeoutNs, startNs, nanoTime());
        }
        return true;
    }

    /** Returns the port below any sealing. */
    protected abstract DatagramPort barePort();

    /** Takes the machine on, as the owner. */
    protected abstract void startDriving(Machine machine);

    /** Throws an {@link IllegalStateException} unless the caller is the owner. */
    protected abstract void checkOwner();

    /**
     * Sends what is queued and gives up ownership until the condition has held, the time is up or the thread is
     * interrupted. It may return sooner. The interrupt stays pending, and the caller is the owner again.
     */
    protected abstract void block(BooleanSupplier condition, long timeoutNs);
}
