package io.pagewire.bench.wide;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Barrier;
import io.pagewire.Dsm;
import io.pagewire.Reduction;
import io.pagewire.SharedLongArray;
import io.pagewire.Worker;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjLongConsumer;

/** Barriers, reductions and broadcasts. */
final class CollectiveProbes {
    private static final Probe.Sizes ELEMENTS = Probe.Sizes.from(1_009, "elements");

    private CollectiveProbes() {}

    static List<Probe> all() {
        return List.of(
                call("barrier", (cell, step) -> cell.worker().barrier()),
                Probe.everywhere("named barrier", "call", Probe.Sizes.NONE, cell -> {
                    Barrier barrier =
                            cell.dsm().barrier(cell.name(), cell.worker().count());
                    return cell.together(step -> barrier.await());
                }),
                call(
                        "allReduce long",
                        (cell, step) -> expect(
                                "the sum",
                                cell.worker().allReduce(step, Reduction.SUM),
                                step * cell.worker().count())),
                call(
                        "allReduce double",
                        (cell, step) -> expect(
                                "the sum",
                                (long) cell.worker().allReduce((double) step, Reduction.SUM),
                                step * cell.worker().count())),
                call(
                                "broadcast long",
                                (cell, step) -> expect(
                                        "the value",
                                        cell.dsm().broadcast(step * cell.dsm().rank(), 1),
                                        step))
                        .onOneThread(),
                call(
                                "broadcast double",
                                (cell, step) -> expect(
                                        "the value",
                                        (long) cell.dsm()
                                                .broadcast(
                                                        (double) step
                                                                * cell.dsm().rank(),
                                                        1),
                                        step))
                        .onOneThread(),
                ofArray("allReduce int[]", int[]::new, (dsm, values) -> dsm.allReduce(values, Reduction.MAX)),
                ofArray("allReduce long[]", long[]::new, (dsm, values) -> dsm.allReduce(values, Reduction.MAX)),
                ofArray("allReduce float[]", float[]::new, (dsm, values) -> dsm.allReduce(values, Reduction.MAX)),
                ofArray("allReduce double[]", double[]::new, (dsm, values) -> dsm.allReduce(values, Reduction.MAX)),
                ofArray("broadcast byte[]", byte[]::new, (dsm, values) -> dsm.broadcast(values, 1)),
                ofArray("broadcast int[]", int[]::new, (dsm, values) -> dsm.broadcast(values, 1)),
                ofArray("broadcast long[]", long[]::new, (dsm, values) -> dsm.broadcast(values, 1)),
                ofArray("broadcast float[]", float[]::new, (dsm, values) -> dsm.broadcast(values, 1)),
                ofArray("broadcast double[]", double[]::new, (dsm, values) -> dsm.broadcast(values, 1)),
                call(
                                "parallel, 4 idle threads",
                                (cell, step) -> cell.dsm()
                                        .parallel(
                                                Probe.THREADS,
                                                worker -> expect("the workers", worker.count(), 2 * Probe.THREADS)))
                        .onOneThread(),
                exchange("write, barrier, read", array -> {}, dsm -> {}),
                exchange("write, barrier, prefetch, read", array -> array.prefetch(0, array.length()), dsm -> {}),
                exchange("write, publish, barrier, read", array -> {}, Dsm::publish)
                        .onOneThread());
    }

    private static Probe call(String name, ObjLongConsumer<Cell> call) {
        return Probe.everywhere(name, "call", Probe.Sizes.NONE, cell -> cell.together(step -> call.accept(cell, step)));
    }

    /** Rank 1's last element is the greater, so that both kinds of call must bring it to rank 0. */
    private static <T> Probe ofArray(String name, IntFunction<T> maker, BiConsumer<Dsm, T> call) {
        return Probe.everywhere(name, "element", ELEMENTS, cell -> {
                    T values = maker.apply(cell.size());
                    Operation calls = cell.together(step -> {
                        Array.setByte(values, cell.size() - 1, (byte)
                                (step % 100 + cell.dsm().rank()));
                        call.accept(cell.dsm(), values);
                        expect("the last element", (long) Array.getDouble(values, cell.size() - 1), step % 100 + 1);
                    });
                    return times -> calls.run(times) * cell.size();
                })
                .onOneThread();
    }

    /** Each thread fills an array, and after a barrier reads that of a thread on the other node. */
    private static Probe exchange(String name, Consumer<SharedLongArray> beforeRead, Consumer<Dsm> afterWrite) {
        return Probe.everywhere(name, "element", ELEMENTS, cell -> {
            Worker worker = cell.worker();
            SharedLongArray mine = cell.dsm().longArray(cell.ownName(), cell.size());
            int partner = (worker.index() + worker.count() / 2) % worker.count();
            SharedLongArray theirs = cell.dsm().longArray(cell.name() + " " + partner, cell.size());
            long[] values = new long[cell.size()];
            Operation steps = cell.apart(step -> {
                mine.fill(step);
                afterWrite.accept(cell.dsm());
                worker.barrier();
                beforeRead.accept(theirs);
                theirs.get(0, values, 0, values.length);
                expect("the last element", values[values.length - 1], step);
                worker.barrier();
            });
            Operation elements = times -> steps.run(times) * cell.size();
            return elements.then(mine::free);
        });
    }
}
