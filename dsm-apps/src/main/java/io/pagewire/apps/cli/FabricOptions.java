package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.profile.ProfileException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a modelled machine. */
final class FabricOptions {
    @Option(
            names = "--fabric",
            paramLabel = "PROFILE",
            description = "The machine to model: a name from 'dsm fabric list', or a profile's file.")
    private @Nullable String nameOrPath;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Replaces one value of the profile. May be repeated.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    /** Whether either option was used. */
    boolean isGiven() {
        return nameOrPath != null || !overrides.isEmpty();
    }

    boolean hasProfile() {
        return nameOrPath != null;
    }

    /** The value of {@code --fabric}, which must be there. */
    String nameOrPath() {
        if (nameOrPath == null) throw new BadInputException("--fabric PROFILE is missing; see 'dsm fabric list'");
        return nameOrPath;
    }

    Map<String, String> overrides() {
        return overrides;
    }

    Profile profile() {
        return checked(() -> Profile.load(nameOrPath(), overrides));
    }

    /** The profile, which must take so many nodes. */
    Profile profile(int nodes) {
        Profile profile = profile();
        return checked(() -> {
            profile.requireNodes(nodes);
            return profile;
        });
    }

    /** Reports the model's refusal as the user's mistake. */
    static <T> T checked(Supplier<T> step) {
        try {
            return step.get();
        } catch (ProfileException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }
}
