package io.pagewire.net.fabric.engine;

import java.util.Objects;

/**
 * Copies multicast packets at each router, flit by flit as they come, into a queue for each output of their tree.
 * These queues have no bound. A blocked branch therefore holds up no other, and trees cannot deadlock.
 */
final class Copier {
    private final Wiring wiring;
    private final Buffers buffers;
    private final Navigator navigator;
    private final VcAllocator allocator;

    Copier(Wiring wiring, Buffers buffers, Navigator navigator, VcAllocator allocator) {
        this.wiring = wiring;
        this.buffers = buffers;
        this.navigator = navigator;
        this.allocator = allocator;
    }

    void copyFlit(int router, Packet packet) {
        if (packet.copies == null) packet.copies = copiesOf(packet, router);
        for (Packet copy : packet.copies) {
            int queue = queueOf(router, copy);
            copy.flitsCopied++;
            // Copies from several inputs grow at once, so a queue counts the flits of its front one alone.
            if (buffers.front(queue) == copy) allocator.onFlit(queue);
        }
    }

    private Packet[] copiesOf(Packet packet, int router) {
        Branch branch = Objects.requireNonNull(packet.branch);
        if (branch.forks == null) branch.forks = navigator.fork(branch.targets, router);
        Branch[] forks = branch.forks;
        Packet[] copies = new Packet[forks.length];
        for (int i = 0; i < copies.length; i++) {
            Packet copy = new Packet(packet.message, packet.flits, packet.headTime, packet.tailTime);
            copy.branch = forks[i];
            copy.port = forks[i].port;
            copy.vcs = forks[i].vcs;
            buffers.append(queueOf(router, copy), copy);
            copies[i] = copy;
        }
        return copies;
    }

    private int queueOf(int router, Packet copy) {
        return wiring.copyQueue(router, copy.port) << buffers.shift;
    }
}
