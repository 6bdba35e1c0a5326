package io.pagewire.apps.fabric;

import io.pagewire.apps.table.Table;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.ProfileFiles;
import java.util.Map;

/** The built-in profiles. */
public final class Catalogue {
    private Catalogue() {}

    public static Table table() {
        Table table = new Table("profile", "topology", "nodes", "max_nodes", "link", "multicast", "description");
        for (String name : ProfileFiles.BUILT_IN) {
            Profile profile = Profile.load(name, Map.of());
            table.add(
                    name,
                    profile.settings().text(Key.TOPOLOGY),
                    profile.machineNodes(),
                    profile.maxNodes(),
                    profile.settings().text(Key.LINK_BANDWIDTH),
                    profile.multicasts() ? "yes" : "no",
                    profile.settings().text(Key.DESCRIPTION));
        }
        return table;
    }
}
