package io.pagewire.net.secure;

import io.pagewire.net.Machine;
import io.pagewire.net.PunctualMachine;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** Stands between a host and a machine, which gets only what its {@link SealedPort} has verified. */
class SealedMachine implements Machine {
    private final SealedPort port;
    private final Machine machine;

    SealedMachine(SealedPort port, Machine machine) {
        this.port = port;
        this.machine = machine;
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        port.onArrival(from, buffer, offset, length, nowNs, machine);
    }

    @Override
    public boolean hasWork() {
        return machine.hasWork();
    }

    @Override
    public long poll(long nowNs) {
        port.setTime(nowNs);
        return machine.poll(nowNs);
    }

    @Override
    public void onError(Throwable error) {
        machine.onError(error);
    }

    @Override
    public boolean isFinished() {
        return machine.isFinished();
    }

    /** A host tells by its type how to wait for a machine. */
    static final class Punctual extends SealedMachine implements PunctualMachine {
        private final PunctualMachine punctual;

        Punctual(SealedPort port, PunctualMachine punctual) {
            super(port, punctual);
            this.punctual = punctual;
        }

        @Override
        public boolean isAlert() {
            return punctual.isAlert();
        }
    }
}
