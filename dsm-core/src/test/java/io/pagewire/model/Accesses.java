package io.pagewire.model;

import io.pagewire.Dsm;
import io.pagewire.Span;
import io.pagewire.model.MemoryModel.Cell;
import io.pagewire.model.Scenario.Data;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** One thread's random reads and writes: elements, bulk copies and spans that stay open. */
final class Accesses {
    private record Window(int array, long from, Span span, boolean writable) {}

    private final RandomProgram program;
    private final MemoryModel model;
    private final Dsm dsm;
    private final SplittableRandom random;
    private final BitSet known;
    private final IntConsumer onWrite;
    private final int thread;
    private int era;
    private final AnyArray[] opened;
    private final List<Window> windows = new ArrayList<>();

    Accesses(RandomProgram program, Dsm dsm, SplittableRandom random, int thread, BitSet known, IntConsumer onWrite) {
        this.program = program;
        this.model = program.model;
        this.dsm = dsm;
        this.random = random;
        this.known = known;
        this.onWrite = onWrite;
        this.thread = thread;
        opened = new AnyArray[program.scenario.arrays.size()];
    }

    void step() {
        int array = random.nextInt(opened.length);
        long[] hot = data(array).hot();
        long index = hot[random.nextInt(hot.length)];
        switch (random.nextInt(22)) {
            case 20 -> fill(array, index);
            case 21 -> open(array).array().prefetch(index, length(array, index, 3000));
            case 0 -> copyOut(array, index);
            case 1 -> copyIn(array, index);
            case 2 -> openOrCloseSpan(array, index);
            case 3, 4, 5, 6, 7, 8, 9, 10 -> write(array, index);
            default -> read(array, index);
        }
    }

    void readAllHotElements() {
        for (int array = 0; array < opened.length; array++) {
            for (long index : data(array).hot()) read(array, index);
        }
    }

    /** Now and then the pages change owners. */
    void writeAllHotElements(int phase) {
        era = phase / 9;
        for (int array = 0; array < opened.length; array++) {
            for (long index : data(array).hot()) write(array, index);
        }
    }

    private void read(int array, long index) {
        AnyArray shared = open(array);
        Window window = windowOver(array, index, false);
        check(
                array,
                index,
                () -> window == null ? shared.get(index) : shared.get(window.span, (int) (index - window.from)));
    }

    private void check(int array, long index, LongSupplier read) {
        Cell cell = model.cell(array, index);
        boolean ordered = model.beginRead(known, cell);
        model.endRead(cell, ordered, read.getAsLong(), where(array, index));
    }

    private void write(int array, long index) {
        AnyArray shared = open(array);
        if (!mayWrite(array, index)) return;
        long value = record(array, index);
        Window window = windowOver(array, index, true);
        if (window == null) {
            shared.set(index, value);
        } else {
            shared.set(window.span, (int) (index - window.from), value);
        }
    }

    private void copyOut(int array, long around) {
        AnyArray shared = open(array);
        long from = Math.max(0, around - random.nextInt(12));
        int count = length(array, from, 24);
        boolean[] ordered = new boolean[count];
        for (int i = 0; i < count; i++) ordered[i] = model.beginRead(known, model.cell(array, from + i));
        long[] seen = shared.getAll(from, count);
        for (int i = 0; i < count; i++) {
            model.endRead(model.cell(array, from + i), ordered[i], seen[i], where(array, from + i));
        }
    }

    private void copyIn(int array, long from) {
        AnyArray shared = open(array);
        int most = length(array, from, random.nextInt(4) == 0 ? 300 : 12);
        int count = 0;
        while (count < most && mayWrite(array, from + count)) count++;
        long[] values = new long[count];
        for (int i = 0; i < count; i++) values[i] = record(array, from + i);
        shared.setAll(from, values);
    }

    private void fill(int array, long from) {
        AnyArray shared = open(array);
        long value = data(array).type().fit(random.nextLong());
        int count = 0;
        for (int most = length(array, from, 200); count < most && mayWrite(array, from + count); count++) {
            onWrite.accept(model.write(model.cell(array, from + count), value));
        }
        shared.fill(from, count, value);
    }

    private boolean mayWrite(int array, long index) {
        long page = index / data(array).type().perPage();
        boolean foreign = program.scenario.partitioned && (page + array + era) % program.scenario.threads != thread;
        return (!foreign || random.nextInt(200) == 0) && model.mayWrite(known, model.cell(array, index));
    }

    private void openOrCloseSpan(int array, long around) {
        if (random.nextInt(3) < windows.size()) {
            windows.remove(random.nextInt(windows.size())).span.close();
            return;
        }
        int reach = random.nextInt(4) == 0 ? data(array).length() : 20;
        long from = Math.max(0, around - random.nextInt(reach));
        boolean writable = random.nextBoolean();
        windows.add(new Window(
                array, from, open(array).span(from, length(array, from, 2 * reach), writable), writable));
    }

    /** Chooses a value and tells the model. Half come from a few, so that values return and stores are silent. */
    private long record(int array, long index) {
        long value = data(array).type().fit(random.nextBoolean() ? random.nextInt(3) : random.nextLong());
        onWrite.accept(model.write(model.cell(array, index), value));
        return value;
    }

    private Window windowOver(int array, long index, boolean write) {
        for (Window window : windows) {
            boolean covers =
                    window.array == array && index >= window.from && index < window.from + window.span.length();
            if (covers && (window.writable || !write) && random.nextInt(4) != 0) return window;
        }
        return null;
    }

    private int length(int array, long from, int most) {
        return (int) Math.min(data(array).length() - from, random.nextInt(most + 1));
    }

    private Data data(int array) {
        return program.scenario.arrays.get(array);
    }

    /** Arrays are opened at their first use, so nodes often hear of one before they have opened it. */
    private AnyArray open(int array) {
        if (opened[array] == null) {
            opened[array] = AnyArray.open(
                    dsm,
                    data(array).type(),
                    "a" + array,
                    data(array).length(),
                    data(array).placement());
        }
        return opened[array];
    }

    private Place where(int array, long index) {
        return new Place(dsm.rank(), array, index);
    }

    private record Place(int rank, int array, long index) {}
}
