package com.example.pagerank;

import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** One node. Start it once for each, with the DSM_* variables that say where the others are. */
public final class Main {
    private static final int THREADS_PER_NODE = 1;
    private static final int PAGES_SHOWN = 3;

    private Main() {}

    public static void main(String[] args) {
        if (args.length != 1 || !args[0].matches("[1-9][0-9]{0,6}")) {
            System.err.println("usage: java -jar pagerank.jar PAGES (1 to 9999999)");
            System.exit(2);
        }
        Web web = Web.random(Integer.parseInt(args[0]));
        try (Dsm dsm = Dsm.join()) {
            SharedDoubleArray scores = PageRank.of(dsm, web, THREADS_PER_NODE);
            if (dsm.rank() == 0) {
                System.out.println("pages: " + web.pages() + ", nodes: " + dsm.size());
                printBest(scores.toArray());
            }
        }
    }

    private static void printBest(double[] scores) {
        IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(page -> -scores[page]))
                .limit(PAGES_SHOWN)
                .forEach(page -> System.out.printf(Locale.ROOT, "page %d scores %.6f%n", page, scores[page]));
    }
}
