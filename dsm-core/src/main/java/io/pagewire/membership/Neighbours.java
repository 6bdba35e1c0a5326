package io.pagewire.membership;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.util.List;

/**
 * How many nodes of the job share things with one node. Each count includes that node.
 *
 * @param onHost those on its kernel, which share the machine's memory
 * @param onCores those of them that may run on one of its cores
 * @param inContainer those of them that are under its limits
 */
public record Neighbours(int onHost, int onCores, int inContainer) {
    /** Counts the neighbours of a node among the nodes on its kernel, itself included. */
    static Neighbours of(Site own, List<Site> onKernel) {
        int onCores = 0;
        int inContainer = 0;
        for (Site site : onKernel) {
            if (site.cores().and(own.cores()).signum() != 0) onCores++;
            if (site.container() == own.container()) inContainer++;
        }
        return new Neighbours(onKernel.size(), Math.max(1, onCores), inContainer);
    }

    static Neighbours read(MessageReader in, int nodes) {
        return new Neighbours(1 + in.getIndex(nodes), 1 + in.getIndex(nodes), 1 + in.getIndex(nodes));
    }

    void write(MessageWriter out) {
        out.putVar(onHost - 1L).putVar(onCores - 1L).putVar(inContainer - 1L);
    }
}
