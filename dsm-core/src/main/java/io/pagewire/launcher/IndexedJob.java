package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import io.pagewire.jvm.settings.Setting;

/** A Kubernetes Indexed Job. It tells a pod its index and nothing else, so the manifest states the rest. */
final class IndexedJob implements Family {
    private static final Names NAMES = new Names(
            Launcher.KUBERNETES,
            "Kubernetes",
            "JOB_COMPLETION_INDEX",
            Setting.NODES.toString(),
            "%s in the container's env, where HOST is JOB-0.SERVICE");

    @Override
    public Names names() {
        return NAMES;
    }

    /** Any other launcher in a pod is inside the Job. */
    @Override
    public boolean isEvident(Environment environment) {
        return false;
    }

    @Override
    public boolean isLikely(Environment environment) {
        return environment.hasAny(NAMES.rank());
    }
}
