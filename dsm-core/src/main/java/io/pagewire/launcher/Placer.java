package io.pagewire.launcher;

import static io.pagewire.DsmConfig.CHOSEN_PORTS;
import static io.pagewire.DsmConfig.FIRST_CHOSEN_PORT;
import static io.pagewire.jvm.settings.Setting.wrong;

import io.pagewire.DsmException;
import io.pagewire.jvm.settings.Setting;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns one launcher's variables into a node's settings. */
final class Placer {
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
            boolean isLocal = family.isOnOneMachine(environment, size);
            if (isLocal) dropBinding();
            if (!settings.containsKey(Setting.COORDINATOR)) findCoordinator(isLocal);
            note += "; rank 0 is at " + settings.get(Setting.COORDINATOR);
        }
        return new Launch(names.launcher(), settings, Optional.of(note), false);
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
        return "To place the nodes without " + names.title() + ", " + Launch.PLACING + " for each";
    }

    /** Ranks on one machine cannot share a port, and need a network only to reach an address that was stated. */
    private void dropBinding() {
        boolean mayLeaveLoopback = settings.containsKey(Setting.COORDINATOR) || settings.containsKey(Setting.FABRIC);
        if (mayLeaveLoopback && Setting.BIND.read(settings).isPresent()) {
            settings.computeIfPresent(Setting.BIND, (setting, text) -> text.replaceFirst(":\\d+$", ""));
        } else {
            settings.remove(Setting.BIND);
        }
    }

    /** A stated coordinator gets no job name, since some of its nodes may be placed by their settings alone. */
    private void findCoordinator(boolean isLocal) {
        String host = isLocal
                ? LOOPBACK
                : family.firstHost(environment).orElseThrow(() -> noCoordinator(family.whyNoHost(environment), "HOST"));
        String statedJob = settings.getOrDefault(Setting.JOB, "");
        Optional<String> id = family.jobId(environment);
        Optional<String> port = isLocal ? Optional.empty() : statedPort();
        if (port.isEmpty() && id.isEmpty() && statedJob.isEmpty()) {
            throw noCoordinator("gave this job no id to derive a port from", host);
        }
        String job = names.launcher().name().toLowerCase(Locale.ROOT) + "-" + id.orElse("");
        int derived = FIRST_CHOSEN_PORT + Math.floorMod((job + statedJob).hashCode(), CHOSEN_PORTS);
        String address = host + ":" + port.orElse(Integer.toString(derived));
        Setting.COORDINATOR.parse("the address of rank 0 from " + names.title(), address);
        settings.put(Setting.COORDINATOR, address);
        settings.putIfAbsent(Setting.JOB, job);
    }

    /** A launcher gives every rank the same variables, so this rank's port is also where rank 0 listens. */
    private Optional<String> statedPort() {
        int port = Setting.BIND.read(settings).map(InetSocketAddress::getPort).orElse(0);
        return port != 0 ? Optional.of(Integer.toString(port)) : family.port(environment);
    }

    private DsmException noCoordinator(String reason, String host) {
        return wrong(names.title() + " " + reason + ". Give every rank the address of rank 0: "
                + names.passing().replace("%s", Setting.COORDINATOR + "=" + host + ":7400"));
    }
}
