package io.pagewire.apps.kernels;

import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernels.tsp.Tsp;
import java.util.List;

/** The kernels that the command knows. */
public final class Kernels {
    private Kernels() {}

    /** Returns a new instance of each kernel, in the order that the help lists them. */
    public static List<Kernel> all() {
        return List.of(new Jacobi(), new Tsp());
    }
}
