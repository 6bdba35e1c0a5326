package io.pagewire.launcher;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.jvm.Setting;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns one launcher's variables into a node's settings. */
final class Placer {
    // Below the ports that systems hand out, one of which another node could be given before rank 0 binds it.
    private static final int FIRST_PORT = 20_000;
    private static final int END_PORT = 32_768;

    private static final String LOOPBACK = "127.0.0.1";

    private final Family family;
    private final Family.Names names;
    private final Environment environment;
    private final Map<Setting<?>, String> settings;

    Placer(Family family, Environment environment, Map<Setting<?>, String> stated) {
        this.family = family;
        this.names = family.names();
        this.environment = environment;
        this.settings = new HashMap<>(stated);
    }

    Launch place() {
        int size = names.size().equals(Setting.NODES.toString()) ? statedSize() : take(Setting.NODES, names.size());
        int rank = take(Setting.RANK, names.rank());
        if (rank >= size) throw wrong(names.rank() + " is " + rank + ", but " + names.size() + " is only " + size);
        String note = "rank " + rank + " of " + size + ", from " + names.title();
        if (size > 1) {
            if (!settings.containsKey(Setting.COORDINATOR)) findCoordinator(size);
            note += "; rank 0 is at " + settings.get(Setting.COORDINATOR);
        }
        return new Launch(names.launcher(), settings, Optional.of(note));
    }

    private int statedSize() {
        return Setting.NODES
                .read(settings)
                .orElseThrow(() -> wrong(names.title() + " does not tell a pod the size of its Indexed Job, and "
                        + Setting.NODES + " is not set: set it to the Job's completions"));
    }

    private int take(Setting<Integer> setting, String variable) {
        String text = environment
                .get(variable)
                .orElseThrow(() -> wrong("this process seems to be started by " + names.title() + ", but " + variable
                        + " is not set. " + wayOut()));
        int value = setting.parse(variable, text);
        int stated = setting.read(settings).orElse(value);
        if (stated != value) {
            throw wrong(setting + " is " + stated + ", but " + names.title() + " set " + variable + " to " + value
                    + ". " + wayOut());
        }
        settings.put(setting, text);
        return value;
    }

    private String wayOut() {
        return "To ignore " + names.title() + ", set " + Setting.LAUNCHER + "=none";
    }

    /** A stated coordinator gets no job name, since some of its nodes may be placed by their settings alone. */
    private void findCoordinator(int size) {
        boolean isLocal = family.isOnOneMachine(environment, size);
        String host = isLocal
                ? LOOPBACK
                : family.firstHost(environment).orElseThrow(() -> noCoordinator(family.whyNoHost(environment), "HOST"));
        String statedJob = settings.getOrDefault(Setting.JOB, "");
        Optional<String> id = family.jobId(environment);
        if (id.isEmpty() && statedJob.isEmpty()) throw noCoordinator("gave this job no id to derive a port from", host);
        String job = names.launcher().name().toLowerCase(Locale.ROOT) + "-" + id.orElse("");
        int derived = FIRST_PORT + Math.floorMod((job + statedJob).hashCode(), END_PORT - FIRST_PORT);
        String address =
                host + ":" + family.port(environment).filter(port -> !isLocal).orElse("" + derived);
        Setting.COORDINATOR.parse("the address of rank 0 from " + names.title(), address);
        settings.put(Setting.COORDINATOR, address);
        settings.putIfAbsent(Setting.JOB, job);
    }

    private DsmException noCoordinator(String reason, String host) {
        return wrong(names.title() + " " + reason + ". Give every rank the address of rank 0: "
                + names.passing().replace("%s", Setting.COORDINATOR + "=" + host + ":7400"));
    }

    private static DsmException wrong(String message) {
        return new DsmException(Reason.SETTINGS, DsmException.NO_RANK, message);
    }
}
