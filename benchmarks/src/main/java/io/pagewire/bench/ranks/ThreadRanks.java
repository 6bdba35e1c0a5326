package io.pagewire.bench.ranks;

import io.pagewire.bench.members.Member;
import io.pagewire.bench.members.ThreadMember;

/** The main class of the one process in which every rank is a thread. */
public final class ThreadRanks {
    private ThreadRanks() {}

    public static void main(String[] args) {
        Orders orders = Orders.parse(args);
        for (Member member : ThreadMember.team(orders.size())) {
            new Thread(() -> Driver.run(() -> member, orders)).start();
        }
    }
}
