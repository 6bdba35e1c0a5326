package io.pagewire.bench.ranks;

import io.pagewire.Dsm;
import io.pagewire.bench.members.PagewireMember;

/** The main class of a Pagewire node, which finds its job in the environment. */
public final class PagewireRank {
    private PagewireRank() {}

    public static void main(String[] args) {
        try (Dsm dsm = Dsm.join()) {
            Driver.run(() -> new PagewireMember(dsm), Orders.parse(args));
        }
    }
}
