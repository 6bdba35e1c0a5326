package io.pagewire.net.sim;

import io.pagewire.net.DatagramSink;
import io.pagewire.net.GroupPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** One simulated port's access to the group. */
final class SimGroup implements GroupPort {
    Multicast mode = Multicast.FILTERED;

    private final SimPort port;
    private final Network network;
    private final ReceiveBuffer inbox;
    private @Nullable Filter filter;
    private boolean hasJoined;

    SimGroup(SimPort port, Network network, ReceiveBuffer inbox) {
        this.port = port;
        this.network = network;
        this.inbox = inbox;
    }

    @Override
    public boolean join(Filter wanted) throws IOException {
        checkNotRefused();
        hasJoined = true;
        filter = mode == Multicast.UNFILTERED ? null : wanted;
        return filter != null;
    }

    @Override
    public void send(DirectBuffer buffer, int offset, int length) {
        byte[] datagram = port.copy(buffer, offset, length);
        if (mode.isCarried() && !port.isClosed()) network.multicast(port, datagram);
    }

    @Override
    public void flush() throws IOException {
        checkNotRefused();
    }

    @Override
    public void drain(DatagramSink sink, long nowNs) {
        while (!inbox.isEmpty() && !port.isClosed()) port.owner.onRead(inbox.read(sink, nowNs));
    }

    boolean wants(byte[] datagram) {
        if (!hasJoined || !mode.isCarried() || port.isClosed()) return false;
        return filter == null || filter.accepts(new UnsafeBuffer(datagram), 0, datagram.length);
    }

    void onArrival(InetSocketAddress from, byte[] datagram) {
        inbox.offer(from, datagram);
    }

    private void checkNotRefused() throws IOException {
        if (mode == Multicast.REFUSED) throw new IOException("host " + port.number + " has no multicast");
    }
}
