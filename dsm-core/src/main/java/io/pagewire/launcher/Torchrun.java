package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import java.util.Optional;

/** PyTorch's {@code torchrun}, and whatever else sets its variables. */
final class Torchrun implements Family {
    static final Names NAMES = new Names(Launcher.TORCHRUN, "torchrun", "RANK", "WORLD_SIZE", "env %s torchrun");

    private static final String RUN = "TORCHELASTIC_RUN_ID";
    private static final String HOST = "MASTER_ADDR";
    private static final String PORT = "MASTER_PORT";

    @Override
    public Names names() {
        return NAMES;
    }

    @Override
    public boolean isEvident(Environment environment) {
        return environment.hasAny(RUN);
    }

    /** The names are so common that one alone means nothing, and job scripts export them for other launchers' tasks. */
    @Override
    public boolean isLikely(Environment environment) {
        return environment.count(NAMES.rank(), NAMES.size(), HOST) >= 2;
    }

    @Override
    public boolean isOnOneMachine(Environment environment, int size) {
        return environment.is("LOCAL_WORLD_SIZE", Integer.toString(size));
    }

    /** The run's id is "none" unless the user gives one, but two jobs cannot share a master's port. */
    @Override
    public Optional<String> jobId(Environment environment) {
        return port(environment).map(port -> environment.get(RUN).orElse("none") + "." + port);
    }

    @Override
    public Optional<String> firstHost(Environment environment) {
        if (port(environment).isEmpty()) return Optional.empty();
        return environment.get(HOST).map(host -> host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host);
    }

    /** PyTorch listens there on TCP, which leaves the same number free on UDP. */
    @Override
    public Optional<String> port(Environment environment) {
        return environment.get(PORT);
    }

    @Override
    public String whyNoHost(Environment environment) {
        return "did not set " + (environment.hasAny(HOST) ? PORT : HOST);
    }
}
