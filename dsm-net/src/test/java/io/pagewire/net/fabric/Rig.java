package io.pagewire.net.fabric;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A fabric that records its deliveries. */
final class Rig {
    record Delivery(long ns, int from, int to, int tag) {}

    final List<Delivery> deliveries = new ArrayList<>();
    final Fabric<Integer> fabric;
    private long nowNs;

    Rig(Profile profile, int nodes, long seed) {
        fabric = new Fabric<>(
                profile, nodes, seed, (ns, from, to, tag) -> deliveries.add(new Delivery(ns, from, to, tag)));
    }

    Rig(Profile profile, int nodes) {
        this(profile, nodes, 1);
    }

    /** A built-in profile with overrides like {@code k=4 n=2}. */
    static Profile profile(String name, String overrides) {
        Map<String, String> map = new LinkedHashMap<>();
        for (String pair : overrides.split(" +", -1)) {
            if (!pair.isEmpty()) map.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        return Profile.load(name, map);
    }

    static Profile textbook(String overrides) {
        return profile(Profile.TEXTBOOK, overrides);
    }

    List<Delivery> drain() {
        fabric.advanceTo(Long.MAX_VALUE);
        return deliveries;
    }

    long lastArrivalNs() {
        return drain().get(deliveries.size() - 1).ns();
    }

    /** What a datagram takes when it is alone. */
    long latencyNs(int from, int to, int bytes) {
        return latencyNs(from, to, bytes, false);
    }

    long latencyNs(int from, int to, int bytes, boolean isReply) {
        nowNs += 1_000_000_000;
        fabric.send(nowNs, from, to, bytes, isReply, 0);
        return lastArrivalNs() - nowNs;
    }
}
