package io.pagewire.apps.kernels.input;

import io.pagewire.Dsm;
import io.pagewire.Reduction;
import io.pagewire.apps.kernel.BadInputException;

/** Each node reads its own copy of a file. This finds out whether the copies agree. */
public final class SameInput {
    private SameInput() {}

    /** A collective that throws {@link BadInputException} on every node unless all give the same fingerprint. */
    public static void require(Dsm dsm, String name, long fingerprint) {
        if (dsm.allReduce(fingerprint, Reduction.MIN) != dsm.allReduce(fingerprint, Reduction.MAX)) {
            throw new BadInputException(name + ": the nodes were not all given the same input");
        }
    }
}
