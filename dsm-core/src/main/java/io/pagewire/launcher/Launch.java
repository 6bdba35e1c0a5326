package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import io.pagewire.jvm.Setting;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a node came by its place.
 *
 * @param settings the stated settings, and those that the launcher adds
 * @param note a line for the user, if there is a launcher or any sign of one
 */
public record Launch(Launcher launcher, Map<Setting<?>, String> settings, Optional<String> note) {
    /** Innermost first: each is commonly started by those after it, whose variables it passes on. */
    private static final List<Family> FAMILIES =
            List.of(new Torchrun(), new OpenMpi(), new Mpich(), new Slurm(), new IndexedJob());

    /**
     * Completes the stated settings from one launcher's variables.
     *
     * @throws io.pagewire.DsmException if those are partial or wrong, or contradict the settings
     */
    public static Launch of(Map<Setting<?>, String> stated, Environment environment) {
        Optional<Launcher> chosen = Setting.LAUNCHER.read(stated);
        int nodes = Setting.NODES.read(stated).orElse(0);
        boolean isPlaced = stated.containsKey(Setting.RANK)
                && (nodes == 1 || (nodes > 1 && stated.containsKey(Setting.COORDINATOR)));
        if (isPlaced || chosen.equals(Optional.of(Launcher.NONE))) return without(stated, Optional.empty());

        Optional<Family> found = chosen.isPresent() ? named(chosen.get()) : innermost(environment);
        if (found.isEmpty()) return without(stated, nodes == 0 ? whyAlone(environment) : Optional.empty());
        Family.Names names = found.get().names();
        // A job of one task, such as the shell of "srun --pty", is only the place where somebody starts nodes by hand.
        boolean isByHand = nodes > 1 && environment.is(names.size(), "1");
        if (nodes == 1 || isByHand) {
            return without(
                    stated, Optional.of(Setting.NODES + " is " + nodes + ", so " + names.title() + " is ignored"));
        }
        return new Placer(found.get(), environment, stated).place();
    }

    private static Launch without(Map<Setting<?>, String> stated, Optional<String> note) {
        return new Launch(Launcher.NONE, stated, note);
    }

    private static Optional<Family> named(Launcher launcher) {
        return FAMILIES.stream()
                .filter(family -> family.names().launcher() == launcher)
                .findFirst();
    }

    private static Optional<Family> innermost(Environment environment) {
        return Stream.concat(
                        FAMILIES.stream().filter(family -> family.isEvident(environment)),
                        FAMILIES.stream().filter(family -> family.isLikely(environment)))
                .findFirst();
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
