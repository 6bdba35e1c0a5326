/*
 * The peer workloads on MPI. Batches, checks and timing follow the Java classes of the same names, and Driver.
 * Arguments: seconds of warm-up, seconds measured, and the workloads.
 */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READER = 0, WRITER = 1 };
enum { REPETITIONS = 7, FEWEST_REPETITIONS = 3, MOST_REPETITIONS = 64 };

static int rank, ranks;

/* A batch adds the seconds of its measured part to this, and returns its units of work. */
static double measured;

static void expect(const char *what, int64_t actual, int64_t expected) {
    if (actual == expected) return;
    fprintf(stderr, "%s is %lld, but should be %lld\n", what, (long long) actual, (long long) expected);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static void *allocate(size_t bytes) {
    void *memory = calloc(bytes, 1);
    expect("the number of failed allocations", memory == NULL, 0);
    return memory;
}

static void barrier(void) {
    MPI_Barrier(MPI_COMM_WORLD);
}

static int64_t sum(uint64_t value) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    return (int64_t) value;
}

static int64_t agree(int64_t value) {
    return sum(rank == 0 ? value : 0);
}

static void begin(void) {
    barrier();
    measured -= MPI_Wtime();
}

static void end(void) {
    measured += MPI_Wtime();
}

static int64_t barriers(void) {
    enum { PER_BATCH = 1000 };
    int passed = 0;
    begin();
    for (; passed < PER_BATCH; passed++) barrier();
    end();
    expect("the barriers that all ranks passed", sum(passed), PER_BATCH * ranks);
    return PER_BATCH;
}

static MPI_Win guarded_window = MPI_WIN_NULL;

static int64_t hand_off(void) {
    enum { PER_BATCH = 400, MOST_TAKES = 1000000000 };
    enum { COUNT, HOLDER, CHANGES, LENGTH };
    static int64_t guarded[LENGTH], wanted, takes;
    if (guarded_window == MPI_WIN_NULL) {
        MPI_Win_create(guarded, sizeof guarded, sizeof *guarded, MPI_INFO_NULL, MPI_COMM_WORLD, &guarded_window);
    }
    int64_t state[LENGTH];
    wanted += PER_BATCH;
    begin();
    for (int tries = 0, goes_on = 1; goes_on && tries < MOST_TAKES; tries++) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, guarded_window);
        MPI_Get(state, LENGTH, MPI_INT64_T, 0, 0, LENGTH, MPI_INT64_T, guarded_window);
        MPI_Win_flush(0, guarded_window);
        goes_on = state[CHANGES] < wanted;
        if (goes_on) {
            takes++;
            state[COUNT]++;
            if (state[HOLDER] != rank) state[CHANGES]++;
            state[HOLDER] = rank;
        }
        MPI_Put(state, LENGTH, MPI_INT64_T, 0, 0, LENGTH, MPI_INT64_T, guarded_window);
        MPI_Win_unlock(0, guarded_window);
    }
    end();
    expect("the count", state[COUNT], sum(takes));
    expect("the number of hand-offs", state[CHANGES], wanted);
    return PER_BATCH;
}

static MPI_Win page_window = MPI_WIN_NULL;

static int64_t read_page(void) {
    enum { RING_PAGES = 1024, LENGTH = 512 };
    static int64_t pages[RING_PAGES * LENGTH], batch;
    if (page_window == MPI_WIN_NULL) {
        MPI_Win_create(pages, sizeof pages, sizeof *pages, MPI_INFO_NULL, MPI_COMM_WORLD, &page_window);
        MPI_Win_lock_all(MPI_MODE_NOCHECK, page_window);
    }
    int64_t values[LENGTH];
    MPI_Aint start = ++batch % RING_PAGES * LENGTH;
    if (rank == WRITER) {
        for (int i = 0; i < LENGTH; i++) pages[start + i] = batch + i;
        MPI_Win_sync(page_window);
    }
    begin();
    if (rank == READER) {
        MPI_Request request;
        MPI_Rget(values, LENGTH, MPI_INT64_T, WRITER, start, LENGTH, MPI_INT64_T, page_window, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    end();
    barrier();
    for (int i = 0; i < LENGTH && rank == READER; i++) expect("a value read", values[i], batch + i);
    return 1;
}

/* In pieces of 1 MiB, as on the JVM peers, so that each is summed from the cache while the next one travels. */
static int64_t bulk(void) {
    enum { LENGTH = 8 << 20, PIECE = 1 << 17 };
    static int64_t *block, batch;
    if (block == NULL) block = allocate(LENGTH * sizeof *block);
    int64_t first = ++batch, total = 0, *values = block;
    begin();
    if (rank == WRITER) {
        for (int i = 0; i < LENGTH; i++) values[i] = first + i;
    }
    barrier();
    for (int start = 0; start < LENGTH; start += PIECE) {
        if (rank == WRITER) {
            MPI_Send(values + start, PIECE, MPI_INT64_T, READER, 0, MPI_COMM_WORLD);
        } else {
            MPI_Recv(values, PIECE, MPI_INT64_T, WRITER, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            for (int i = 0; i < PIECE; i++) total += values[i];
        }
    }
    barrier();
    end();
    if (rank == READER) expect("the sum", total, first * LENGTH + (LENGTH - 1LL) * LENGTH / 2);
    return LENGTH * sizeof *block;
}

static void relax_row(const double *restrict in, double *restrict out, int size) {
    for (int j = 1; j < size - 1; j++) out[j] = 0.25 * ((in[j - size] + in[j + size]) + (in[j - 1] + in[j + 1]));
}

static int64_t stencil(int size, int steps, int64_t checksum) {
    enum { MOST_CELLS = 2048 * 2048 };
    static double *grids;
    if (grids == NULL) grids = allocate(2 * MOST_CELLS * sizeof *grids);
    double *sides[] = {grids, grids + size * size};
    int first = size * rank / 2, last = size * (rank + 1) / 2 - 1, other = 1 - rank;
    for (int i = first; i <= last; i++) {
        for (int j = 0; j < size; j++) sides[0][i * size + j] = sides[1][i * size + j] = (i * 31 + j * 17) % 101 / 100.0;
    }
    int edge = rank == 0 ? last : first, halo = rank == 0 ? last + 1 : first - 1;
    begin();
    for (int step = 0; step < steps; step++) {
        double *in = sides[step % 2], *out = sides[1 - step % 2];
        MPI_Sendrecv(in + edge * size, size, MPI_DOUBLE, other, 0, in + halo * size, size, MPI_DOUBLE, other, 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int i = first; i <= last; i++) {
            if (i > 0 && i < size - 1) relax_row(in + i * size, out + i * size, size);
        }
    }
    end();
    uint64_t total = 0;
    for (int cell = first * size; cell < (last + 1) * size; cell++) {
        uint64_t bits;
        memcpy(&bits, sides[steps % 2] + cell, sizeof bits);
        total += bits;
    }
    expect("the checksum", sum(total), checksum);
    return steps;
}

static int64_t stencil_256(void) {
    return stencil(256, 5000, 0x4e1f1cfe6712737c);
}

static int64_t stencil_2048(void) {
    return stencil(2048, 200, 0x1bcfdbdd7eb0b7a6);
}

typedef int64_t (*Batch)(void);

static Batch batch_named(const char *name) {
    static const struct {
        const char *name;
        Batch batch;
    } all[] = {
        {"barrier", barriers}, {"barrier-4", barriers},      {"hand-off", hand_off},         {"read", read_page},
        {"bulk", bulk},        {"stencil-256", stencil_256}, {"stencil-2048", stencil_2048},
    };
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        if (strcmp(all[i].name, name) == 0) return all[i].batch;
    }
    fprintf(stderr, "there is no workload %s\n", name);
    MPI_Abort(MPI_COMM_WORLD, 2);
    return NULL;
}

/* Runs batches for about so long, and returns the nanoseconds for a unit of work. */
static double repetition(Batch batch, double seconds) {
    double start = MPI_Wtime();
    int64_t units = 0, done = 0;
    measured = 0;
    for (int64_t group = 1; group > 0;) {
        for (int64_t i = 0; i < group; i++) units += batch();
        done += group;
        int64_t still_fit = done * (seconds / (MPI_Wtime() - start) - 1) + 0.5;
        group = agree(still_fit < 4 * done ? still_fit : 4 * done);
    }
    return measured * 1e9 / units;
}

static int ascending(const void *a, const void *b) {
    double x = *(const double *) a, y = *(const double *) b;
    return (x > y) - (x < y);
}

static double median_of_repetitions(Batch batch, double seconds, int fewest) {
    double costs[MOST_REPETITIONS], start = MPI_Wtime();
    int done = 0;
    while (done < MOST_REPETITIONS && agree(done < fewest || MPI_Wtime() - start < seconds)) {
        costs[done++] = repetition(batch, seconds / REPETITIONS);
    }
    qsort(costs, done, sizeof *costs, ascending);
    return (costs[(done - 1) / 2] + costs[done / 2]) / 2;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    setvbuf(stdout, NULL, _IOLBF, 0);
    barrier();
    if (rank == 0) puts("@started");
    for (int i = 3; i < argc; i++) {
        median_of_repetitions(batch_named(argv[i]), atof(argv[1]), 1);
        double cost = median_of_repetitions(batch_named(argv[i]), atof(argv[2]), FEWEST_REPETITIONS);
        if (rank == 0) printf("@cost %.9g %s\n", cost, argv[i]);
    }
    if (guarded_window != MPI_WIN_NULL) MPI_Win_free(&guarded_window);
    if (page_window != MPI_WIN_NULL) {
        MPI_Win_unlock_all(page_window);
        MPI_Win_free(&page_window);
    }
    barrier();
    if (rank == 0) puts("@finished");
    return MPI_Finalize();
}
