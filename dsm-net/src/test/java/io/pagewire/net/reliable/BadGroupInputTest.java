package io.pagewire.net.reliable;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.GroupPort;
import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Multicast;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What is damaged, foreign or senseless on the group is counted and dropped, and multicast goes on. */
class BadGroupInputTest {
    private static final int LENGTH = 100;

    private final Cluster cluster = new Cluster(1, 3, Faults.NONE);
    private final Addressees addressees = new Addressees(3);
    private final GroupPort group;

    BadGroupInputTest() throws IOException {
        cluster.sim.setMulticast(Multicast.UNFILTERED);
        group = cluster.peer(0).host.port().openGroup(Peer.TOKEN);
    }

    @Test
    void shouldDropEveryTruncation() {
        TransportCounts counts = countsAfter(() -> {
            for (int length = 0; length < LENGTH; length++) {
                group.send(sealed(datagram -> {}).bytes(), 0, length);
            }
        });
        assertThat(counts.malformed()).isEqualTo(LENGTH);
    }

    @Test
    void shouldTellForeignStaleAndSenselessApart() {
        TransportCounts counts = countsAfter(() -> {
            send(datagram -> {});
            send(datagram -> datagram.bytes().putLong(Datagram.TOKEN_OFFSET, 1));
            send(datagram -> datagram.bytes().putInt(Datagram.RANK_OFFSET, 3));
            send(datagram -> datagram.bytes().putByte(Datagram.FLAGS_OFFSET, (byte) 0));
            send(datagram -> addressees.add(datagram, 0, 1, -5));
            send(datagram -> addressees.add(datagram, 0, 1, Long.MAX_VALUE));
            for (int headerBytes : new int[] {0, 30, LENGTH + 1}) {
                send(datagram -> datagram.putGroupHeaderBytes(headerBytes));
            }
        });
        assertThat(counts.stale()).isOne();
        assertThat(counts.foreign()).isOne();
        assertThat(counts.malformed()).isEqualTo(7);
    }

    private TransportCounts countsAfter(Runnable sending) {
        cluster.lead(peer -> {
            peer.multicast(2, 1, 4000);
            peer.owning(sending);
            peer.multicast(2, 1, 4000);
        });
        assertThat(cluster.peer(1).received).isEqualTo(2);
        assertThat(cluster.total(TransportCounts::repairs)).isZero();
        return cluster.peer(1).transport.counts();
    }

    private void send(Consumer<Datagram> change) {
        group.send(sealed(change).bytes(), 0, LENGTH);
    }

    /** Returns a datagram that, unless it is changed, repeats the start of the stream to rank 1. */
    private Datagram sealed(Consumer<Datagram> change) {
        Datagram datagram = new Datagram();
        datagram.wrap(ByteBuffer.allocate(LENGTH));
        datagram.begin(Datagram.GROUP, Peer.TOKEN, 0, Membership.ABSENT);
        addressees.begin(datagram, addressees.headerBytes(1));
        addressees.add(datagram, 0, 1, 0);
        change.accept(datagram);
        datagram.seal(LENGTH);
        return datagram;
    }
}
