package io.pagewire.bench;

import io.pagewire.Adaptation;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.workloads.Barriers;
import io.pagewire.bench.workloads.Bulk;
import io.pagewire.bench.workloads.DatagramExchange;
import io.pagewire.bench.workloads.DatagramStream;
import io.pagewire.bench.workloads.Defeats;
import io.pagewire.bench.workloads.FabricIdling;
import io.pagewire.bench.workloads.FabricLoad;
import io.pagewire.bench.workloads.Idle;
import io.pagewire.bench.workloads.LockRetake;
import io.pagewire.bench.workloads.PageTraffic;
import io.pagewire.bench.workloads.Problem;
import io.pagewire.bench.workloads.RandomAccess;
import io.pagewire.bench.workloads.Stencil;
import io.pagewire.bench.workloads.Workload;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every case, in the order in which they run: each soon after its baseline. */
final class Suite {
    private final Map<String, Case> cases = new LinkedHashMap<>();

    Suite() {
        for (Problem problem : Problem.values()) addStencils(problem);
        addRandomAccess("cached", RandomAccess.CACHED);
        addRandomAccess("large", RandomAccess.LARGE);

        Workload.Factory barriers = seat -> new Barriers(seat.member(), seat.scale());
        Case exchange = add(new Case("datagram-exchange", 2, Figure.MICROS, DatagramExchange::new));
        Case barrier = add(new Case("barrier-2", 2, Figure.MICROS, barriers).against(exchange));
        add(new Case("barrier-8", 8, Figure.MICROS, barriers).against(barrier));

        Case stream = add(new Case("datagram-stream", 2, Figure.MEGABYTES_PER_SECOND, DatagramStream::new));
        add(new Case("bulk", 2, Figure.MEGABYTES_PER_SECOND, seat -> new Bulk(seat.member(), seat.scale()))
                .against(stream));

        Case reentrant = add(new Case("lock-reentrant", 1, Figure.NANOS, LockRetake::ofJdk));
        add(new Case("lock-cached", 2, Figure.NANOS, LockRetake::ofPagewire).against(reentrant));

        addDefeat("push", 2, Adaptation.PUSH, Defeats::ofPush);
        addDefeat("migration", 2, Adaptation.MIGRATION, Defeats::ofMigration);
        addDefeat("inline", 2, Adaptation.INLINE, Defeats::ofInline);
        addDefeat("multicast", 4, Adaptation.MULTICAST, Defeats::ofMulticast);
        addDefeat("fetch-ahead", 2, Adaptation.FETCH_AHEAD, Defeats::ofFetchAhead);
        addDefeat("lock-ahead", 2, Adaptation.LOCK_AHEAD, Defeats::ofLockAhead);

        add(new Case("alloc-barrier", 2, Figure.ALLOCATED_BYTES, barriers));
        // With small diffs inside the barrier, these pages would never be fetched.
        add(new Case("alloc-fetch", 2, Figure.ALLOCATED_BYTES, PageTraffic::fetching)
                .without(Adaptation.INLINE, Adaptation.PUSH));
        add(new Case("alloc-push", 2, Figure.ALLOCATED_BYTES, PageTraffic::pushing));
        add(new Case("alloc-diff", 2, Figure.ALLOCATED_BYTES, PageTraffic::diffing));
        add(new Case("idle", 2, Figure.CORE_SHARE, Idle::new));

        add(new Case("fabric-mesh", 1, Figure.MILLIONS_PER_SECOND, seat -> new FabricLoad()));
        Case dense = add(new Case("fabric-lone", 1, Figure.NANOS, seat -> new FabricIdling(8, 100)));
        add(new Case("fabric-lone-sparse", 1, Figure.NANOS, seat -> new FabricIdling(64, 1_000_000)).against(dense));
    }

    private void addStencils(Problem problem) {
        String name = "stencil-" + problem.size();
        Case array = add(new Case(name + "-array", 1, Figure.MICROS, Stencil.onArrays(problem)));
        add(new Case(name + "-span", 1, Figure.MICROS, Stencil.onSpans(problem)).against(array));
        add(new Case(name + "-span-mixed", 1, Figure.MICROS, Stencil.onSpansAfterEveryType(problem)).against(array));
        add(new Case(name + "-element", 1, Figure.MICROS, Stencil.onElements(problem)).against(array));
    }

    private void addRandomAccess(String size, int length) {
        String name = "random-" + size;
        Case array = add(new Case(name + "-array", 1, Figure.NANOS, seat -> RandomAccess.onArray(seat, length)));
        add(new Case(name + "-element", 1, Figure.NANOS, seat -> RandomAccess.onElements(seat, length)).against(array));
    }

    private void addDefeat(String name, int processes, Adaptation adaptation, Workload.Factory workload) {
        Case on = new Case("defeat-" + name, processes, Figure.MICROS, workload);
        add(on.against(add(on.named(on.name() + "-off").without(adaptation))));
    }

    private Case add(Case added) {
        if (cases.put(added.name(), added) != null) {
            throw new IllegalStateException("two cases are named " + added.name());
        }
        return added;
    }

    Case named(String name) {
        Case found = cases.get(name);
        if (found == null) throw unknown(name);
        return found;
    }

    /** Returns the cases that the words pick, with their baselines. No words pick all. */
    List<Case> select(List<String> words) {
        Set<Case> picked = new LinkedHashSet<>(words.isEmpty() ? cases.values() : List.of());
        for (String word : words) {
            for (Case match : matching(word)) {
                picked.add(match);
                if (match.baseline() != null) picked.add(match.baseline());
            }
        }
        return cases.values().stream().filter(picked::contains).toList();
    }

    /** A word is a whole name, or else some of the parts between a name's hyphens. */
    private List<Case> matching(String word) {
        if (cases.containsKey(word)) return List.of(named(word));
        List<Case> matches = cases.values().stream()
                .filter(each -> ("-" + each.name() + "-").contains("-" + word + "-"))
                .toList();
        if (matches.isEmpty()) throw unknown(word);
        return matches;
    }

    private static BadInputException unknown(String name) {
        return new BadInputException("no case matches \"" + name + "\"; --list shows them all");
    }
}
