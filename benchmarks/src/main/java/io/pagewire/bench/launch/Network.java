package io.pagewire.bench.launch;

import io.pagewire.bench.ranks.Link;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The network namespaces of one launch: one with only loopback, or two that are joined to each other and nothing else.
 * They have no names. Each lasts as long as a process that waits in it, so none can be left behind.
 */
final class Network implements AutoCloseable {
    private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

    private final Link link;
    private final List<Process> holders = new ArrayList<>();

    Network(Link link) throws IOException {
        this.link = link;
        try {
            hold(List.of(), IS_ROOT ? "--net" : "--user --map-root-user --net");
            if (link != Link.LOOPBACK) addSecondHost();
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private void hold(List<String> entry, String kinds) throws IOException {
        List<String> unshare = Tools.join(List.of(Tools.require("unshare")), Tools.words(kinds));
        Process holder = new ProcessBuilder(
                        Tools.join(Tools.join(entry, unshare), List.of("sh", "-c", "echo && exec cat")))
                .redirectErrorStream(true)
                .start();
        holders.add(holder);
        String said = holder.inputReader().readLine();
        if (said == null || !said.isEmpty()) throw new IOException("cannot make a network namespace: " + said);
        run(holders.size() - 1, "ip", "link set dev lo up");
    }

    private void addSecondHost() throws IOException {
        hold(entry(0), "--net");
        // The kernel takes up to a second to see the carrier of a pair whose ends have the same index.
        run(
                0,
                "ip",
                "link add name lan index 10 type veth peer name lan index 11 netns "
                        + holders.get(1).pid());
        for (int host = 0; host < 2; host++) {
            run(host, "ip", "address add " + address(host) + "/24 dev lan");
            run(host, "ip", "link set dev lan mtu 1500 " + (link == Link.VETH ? "" : "gso_max_segs 1 ") + "up");
            if (link == Link.LOSSY) {
                // On arrival, since a sender is told of what its own firewall drops.
                run(
                        host,
                        "nft",
                        "add table ip loss ; add chain ip loss in { type filter hook input priority 0 ; } ;"
                                + " add rule ip loss in iifname lan numgen random mod 100 == 0 drop");
            }
        }
    }

    private void run(int host, String tool, String arguments) throws IOException {
        Tools.run(Tools.join(entry(host), Tools.join(List.of(Tools.require(tool)), Tools.words(arguments))));
    }

    boolean isOneHost() {
        return link == Link.LOOPBACK;
    }

    /** Two hosts have addresses from the range that is kept for documentation. */
    String address(int rank) {
        return isOneHost() ? "127.0.0.1" : "198.51.100." + (hostOf(rank) + 1);
    }

    String device() {
        return isOneHost() ? "lo" : "lan";
    }

    /** Returns the words that put a command into a rank's namespace. */
    List<String> entry(int rank) throws IOException {
        String options =
                "--target " + holders.get(hostOf(rank)).pid() + (IS_ROOT ? "" : " --user --preserve-credentials");
        return Tools.join(List.of(Tools.require("nsenter"), "--net"), Tools.words(options));
    }

    private int hostOf(int rank) {
        return isOneHost() ? 0 : Math.min(rank, 1);
    }

    @Override
    public void close() {
        holders.forEach(Process::destroyForcibly);
    }
}
