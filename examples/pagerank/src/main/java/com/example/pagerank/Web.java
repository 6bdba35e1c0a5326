package com.example.pagerank;

import java.util.SplittableRandom;

/** Pages, numbered from 0, and the links between them. A node asks only about its own share of the pages. */
interface Web {
    int pages();

    /** Returns the page at the other end of each link to this one. */
    int[] linksTo(int page);

    /** Returns a made-up web, the same on every node, in which page p has 1,000 / (p + 1) + 5 links to it. */
    static Web random(int pages) {
        return new Web() {
            @Override
            public int pages() {
                return pages;
            }

            @Override
            public int[] linksTo(int page) {
                return new SplittableRandom(page)
                        .ints(1000 / (page + 1) + 5, 0, pages)
                        .toArray();
            }
        };
    }
}
