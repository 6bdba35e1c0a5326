package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.topology.Topology;
import java.util.Arrays;

/**
 * Numbers a network's channels. A channel is one direction of a link together with the buffers at its far end.
 *
 * <p>First come the inputs of each router in turn, then the channels into the nodes. A router that multicasts has one
 * more input for each output, where copies queue; and then each input has a last channel, into the router's copier.
 */
final class Wiring {
    /** No router, node, port or channel. It is not the complement of any node. */
    static final int NONE = Integer.MIN_VALUE;

    /** A router's inputs run from its entry to the next router's, and so do its outputs. */
    final int[] firstInput;

    private final int[] firstOutput;
    private final int[] outputs;
    /** Each channel's ends: a router, or the complement of a node. */
    final int[] from;

    final int[] to;
    /** The output port that each channel leaves its router by. */
    final int[] port;
    /** Each node's channel into the network. */
    final int[] injection;

    final int firstEjection;
    final int firstCopier;

    Wiring(Topology topology, boolean multicasts) {
        int routers = topology.routers();
        firstOutput = new int[routers + 1];
        firstInput = new int[routers + 1];
        for (int node = 0; node < topology.nodes(); node++) {
            firstOutput[topology.exit(node) + 1]++;
            firstInput[topology.entry(node) + 1]++;
        }
        for (int router = 0; router < routers; router++) {
            int ports = firstOutput[router + 1] + topology.ports(router);
            firstOutput[router + 1] = firstOutput[router] + ports;
            firstInput[router + 1] += firstInput[router] + topology.linksInto(router) + (multicasts ? ports : 0);
        }
        firstEjection = firstInput[routers];
        firstCopier = firstEjection + topology.nodes();
        from = none(firstCopier + (multicasts ? firstEjection : 0));
        to = none(from.length);
        port = new int[from.length];
        outputs = none(firstOutput[routers]);
        injection = new int[topology.nodes()];
        connect(topology);
    }

    /** No fewer than the channels of a topology. */
    static long channelsOf(Topology topology, boolean multicasts) {
        long links = topology.nodes();
        for (int router = 0; router < topology.routers(); router++) links += topology.ports(router);
        return links * (multicasts ? 4 : 1) + topology.nodes();
    }

    static int[] none(int length) {
        int[] array = new int[length];
        Arrays.fill(array, NONE);
        return array;
    }

    private void connect(Topology topology) {
        int[] nextInput = firstInput.clone();
        int[] nextPort = new int[topology.routers()];
        for (int router = 0; router < topology.routers(); router++) {
            Arrays.fill(to, firstInput[router], firstInput[router + 1], router);
            for (; nextPort[router] < topology.ports(router); nextPort[router]++) {
                int next = topology.next(router, nextPort[router]);
                if (next != Topology.NONE) leave(router, nextPort[router], nextInput[next]++);
            }
        }
        for (int node = 0; node < topology.nodes(); node++) {
            injection[node] = nextInput[topology.entry(node)]++;
            from[injection[node]] = ~node;
            leave(topology.exit(node), nextPort[topology.exit(node)]++, firstEjection + node);
            to[firstEjection + node] = ~node;
        }
        for (int copier = firstCopier; copier < from.length; copier++) {
            from[copier] = to[copier - firstCopier];
            port[copier] = nextPort[from[copier]];
        }
    }

    private void leave(int router, int byPort, int channel) {
        outputs[firstOutput[router] + byPort] = channel;
        from[channel] = router;
        port[channel] = byPort;
    }

    int channels() {
        return from.length;
    }

    /** The channel that an output port feeds. */
    int output(int router, int byPort) {
        return outputs[firstOutput[router] + byPort];
    }

    /** The port by which a node's router reaches it. */
    int portToNode(int node) {
        return port[firstEjection + node];
    }

    /** The input at which copies for an output port queue. */
    int copyQueue(int router, int byPort) {
        return firstInput[router + 1] - 1 - byPort;
    }

    boolean isCopyQueue(int input) {
        return from[input] == NONE;
    }
}
