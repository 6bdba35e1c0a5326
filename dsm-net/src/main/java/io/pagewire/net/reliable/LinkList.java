package io.pagewire.net.reliable;

import java.util.ArrayDeque;

/** A queue that holds each link at most once. Lists that share links need different numbers. */
final class LinkList {
    private final ArrayDeque<Link> links = new ArrayDeque<>();
    private final int bit;

    LinkList(int number) {
        bit = 1 << number;
    }

    void add(Link link) {
        if ((link.listBits & bit) != 0) return;
        link.listBits |= bit;
        links.addLast(link);
    }

    Link take() {
        Link link = links.removeFirst();
        link.listBits &= ~bit;
        return link;
    }

    int size() {
        return links.size();
    }

    boolean isEmpty() {
        return links.isEmpty();
    }
}
