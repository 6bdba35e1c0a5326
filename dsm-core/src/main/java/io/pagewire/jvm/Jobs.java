package io.pagewire.jvm;

import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.LocalCluster;

/** Starts nodes in this JVM. */
@SuppressWarnings("DoNotCallSuggester")
public final class Jobs {
    private Jobs() {}

    public static Dsm join(DsmConfig config) {
        throw new UnsupportedOperationException("the runtime is not written yet");
    }

    public static void runLocally(DsmConfig.Builder settings, int nodes, LocalCluster.Program program) {
        throw new UnsupportedOperationException("the runtime is not written yet");
    }
}
