package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import io.pagewire.jvm.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a node came by its place.
 *
 * @param settings the stated settings, and those that the launcher adds
 * @param note a line for the user, if there is a launcher or any sign of one
 * @param isAloneAmongRanks whether this is a cluster of one that nobody asked for, in a launch of several
 */
public record Launch(
        Launcher launcher, Map<Setting<?>, String> settings, Optional<String> note, boolean isAloneAmongRanks) {
    /** How to place a node without a launcher's help. */
    static final String PLACING = "set " + Setting.NODES + ", " + Setting.RANK + " and " + Setting.COORDINATOR;

    /** Innermost first: each is commonly started by those after it, whose variables it passes on. */
    private static final List<Family> FAMILIES =
            List.of(new Torchrun(), new OpenMpi(), new Mpich(), new Slurm(), new IndexedJob());

    /**
     * Completes the stated settings from one launcher's variables.
     *
     * @throws io.pagewire.DsmException if those are partial or wrong, or contradict the settings
     */
    public static Launch of(Map<Setting<?>, String> stated, Environment environment) {
        Launch launch = place(stated, environment);
        if (stated.containsKey(Setting.NODES)
                || Setting.NODES.read(launch.settings).orElse(1) > 1) return launch;
        Optional<String> others = signOfOthers(environment);
        if (others.isEmpty()) return launch;
        String why = launch.launcher == Launcher.NONE
                ? "DsmConfig.builder() and " + Setting.LAUNCHER + "=none ignore that, and no size is stated"
                : "the node is " + launch.note.orElseThrow();
        String note = "a cluster of one, though " + others.get() + ": " + why + ". To join the others, " + PLACING
                + " and use Dsm.join() or DsmConfig.fromEnvironment(); to run alone, state a size of 1";
        return new Launch(launch.launcher, launch.settings, Optional.of(note), true);
    }

    private static Optional<String> signOfOthers(Environment environment) {
        for (Family family : FAMILIES) {
            Family.Names names = family.names();
            if ((family.isEvident(environment) || family.isLikely(environment)) && !environment.is(names.size(), "1")) {
                String size = environment.get(names.size()).orElse("several");
                return Optional.of(names.title() + " seems to have started " + size + " ranks");
            }
        }
        return environment
                .get(Setting.NODES.toString())
                .filter(size -> !size.equals("1"))
                .map(size -> Setting.NODES + " is " + size);
    }

    private static Launch place(Map<Setting<?>, String> stated, Environment environment) {
        Optional<Launcher> chosen = Setting.LAUNCHER.read(stated);
        int nodes = Setting.NODES.read(stated).orElse(0);
        boolean isPlaced = stated.containsKey(Setting.RANK)
                && (nodes == 1 || (nodes > 1 && stated.containsKey(Setting.COORDINATOR)));
        if (isPlaced || chosen.equals(Optional.of(Launcher.NONE))) return without(stated, Optional.empty());

        Optional<Family> found = chosen.isPresent() ? named(chosen.get()) : innermost(environment);
        if (found.isEmpty()) return without(stated, nodes == 0 ? whyAlone(environment) : Optional.empty());
        Family.Names names = found.get().names();
        // A job of one task, such as "srun -n 1 --pty bash", is only the place where somebody starts nodes by hand.
        boolean isByHand = nodes > 1 && environment.is(names.size(), "1");
        if (nodes == 1 || isByHand) {
            return without(
                    stated, Optional.of(Setting.NODES + " is " + nodes + ", so " + names.title() + " is ignored"));
        }
        return new Placer(found.get(), environment, stated).place();
    }

    private static Launch without(Map<Setting<?>, String> stated, Optional<String> note) {
        return new Launch(Launcher.NONE, stated, note, false);
    }

    private static Optional<Family> named(Launcher launcher) {
        return FAMILIES.stream()
                .filter(family -> family.names().launcher() == launcher)
                .findFirst();
    }

    private static Optional<Family> innermost(Environment environment) {
        for (Family family : FAMILIES) {
            if (family.isEvident(environment)) return Optional.of(family);
        }
        for (Family family : FAMILIES) {
            if (family.isLikely(environment)) return Optional.of(family);
        }
        return Optional.empty();
    }

    private static Optional<String> whyAlone(Environment environment) {
        return environment
                .get(Slurm.JOB)
                .map(job -> "this is Slurm job " + job + ", but not a step of it; srun starts a node for each task")
                .or(() -> Stream.of(Torchrun.NAMES.rank(), Torchrun.NAMES.size())
                        .filter(environment::hasAny)
                        .findFirst()
                        .map(stray -> stray + " is set, but torchrun's other variables are not"))
                .map(reason -> "a cluster of one: " + reason);
    }
}
