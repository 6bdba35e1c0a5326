package com.example.pagerank;

import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.Range;
import io.pagewire.Reduction;
import io.pagewire.SharedDoubleArray;
import io.pagewire.Worker;
import java.util.stream.IntStream;

/**
 * PageRank by power iteration. Each thread keeps the links to its share of the pages, and writes those pages' scores.
 * It reads the scores of any pages, wherever they were written: no code here sends or receives.
 */
final class PageRank {
    private static final double DAMPING = 0.85;
    private static final double TOLERANCE = 1e-10;

    private final Web web;
    private final int[] linksFrom;
    private final SharedDoubleArray scores;

    private PageRank(Dsm dsm, Web web) {
        this.web = web;
        linksFrom = new int[web.pages()];
        scores = dsm.doubleArray("scores", web.pages());
    }

    /** Every node calls this, and gets the same array of scores, which add up to 1. */
    static SharedDoubleArray of(Dsm dsm, Web web, int threadsPerNode) {
        PageRank pageRank = new PageRank(dsm, web);
        pageRank.countLinks(dsm);
        dsm.parallel(threadsPerNode, pageRank::iterate);
        return pageRank.scores;
    }

    private void countLinks(Dsm dsm) {
        for (int page = dsm.rank(); page < web.pages(); page += dsm.size()) {
            for (int source : web.linksTo(page)) linksFrom[source]++;
        }
        dsm.allReduce(linksFrom, Reduction.SUM);
    }

    private void iterate(Worker worker) {
        Range mine = worker.share(0, web.pages());
        int[][] linksTo = IntStream.range((int) mine.from(), (int) mine.to())
                .mapToObj(web::linksTo)
                .toArray(int[][]::new);
        double[] next = new double[linksTo.length];
        scores.fill(mine.from(), mine.length(), 1.0 / web.pages());
        worker.barrier();

        // Each allReduce is a barrier too. The first ends all reading of the old scores, the second all writing.
        double change;
        do {
            double followed = worker.allReduce(followLinks(linksTo, next), Reduction.SUM);
            // Whoever follows no link, by choice or because the page has none, jumps to any page.
            double jumped = (1 - followed) / web.pages();
            change = worker.allReduce(store(mine, next, jumped), Reduction.SUM);
        } while (change > TOLERANCE);
    }

    /** Fills in the score that reaches each page through links, and returns the sum. */
    private double followLinks(int[][] linksTo, double[] next) {
        double sum = 0;
        try (DoubleSpan all = scores.read(0, web.pages())) {
            for (int i = 0; i < next.length; i++) {
                next[i] = 0;
                for (int source : linksTo[i]) next[i] += DAMPING * all.get(source) / linksFrom[source];
                sum += next[i];
            }
        }
        return sum;
    }

    /** Writes the new scores, and returns how much they changed in all. */
    private double store(Range mine, double[] next, double jumped) {
        double change = 0;
        try (DoubleSpan own = scores.write(mine.from(), next.length)) {
            for (int i = 0; i < next.length; i++) {
                double score = next[i] + jumped;
                change += Math.abs(score - own.get(i));
                own.set(i, score);
            }
        }
        return change;
    }
}
