package io.pagewire.apps.kernels.splash.lu;

import com.google.auto.service.AutoService;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Blocked LU factorisation of a dense matrix, without pivoting.
 *
 * <p>Step k factors the diagonal block k, solves the blocks in its row and column, and updates all blocks beyond them.
 * Only its owner writes a block, and many threads read the step's row and column.
 */
@AutoService(Kernel.class)
@Command(name = "lu", description = "Factors a dense matrix in blocks.")
public final class Lu implements Kernel {
    private static final int MAX_SIZE = 1 << 18;
    private static final int MIN_BLOCK = 4;
    private static final int MAX_BLOCK = 1024;

    /** Rounding bounds the residual by a few units in the last place for each row of the matrix. */
    private static final double TOLERANCE_PER_ROW = 4 * Math.ulp(1.0);

    @Option(names = "--size", paramLabel = "N", description = "Rows of the matrix (default: ${DEFAULT-VALUE}).")
    private int size = 2048;

    @Option(names = "--block", paramLabel = "N", description = "Rows of a block (default: ${DEFAULT-VALUE}).")
    private int blockSize = 128;

    @Override
    public Suite suite() {
        return Suite.SPLASH;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 1, MAX_SIZE);
        Inputs.requireRange("--block", blockSize, MIN_BLOCK, MAX_BLOCK);
        // Rank 0 reads all of the factors to check them, and may hold a copy of each page.
        Inputs.requireMemory("--size " + size, 2 * Double.BYTES * Math.pow(input().paddedOrder(), 2));
    }

    @Override
    public Verification run(KernelContext context) {
        InputMatrix input = input();
        SharedBlocks matrix = new SharedBlocks(context.dsm(), input);
        context.parallel(worker -> new Owner(worker, matrix, input.blocks()).fill(input));
        context.timed(worker -> {
            Owner owner = new Owner(worker, matrix, input.blocks());
            for (int k = 0; k < input.blocks(); k++) {
                owner.step(k);
                context.progress("step", k + 1, input.blocks());
            }
        });
        return () -> {
            double[][] copy = matrix.newBlock();
            Factors factors = new Factors(input, (row, column) -> matrix.get(row, column, copy));
            double residual = factors.residual();
            return new Outcome(residual <= TOLERANCE_PER_ROW * size, factors.logDeterminant())
                    .with("residual", residual)
                    .with("size", size)
                    .with("block", input.blockSize());
        };
    }

    @Override
    public Number runPlain(PlainContext context) {
        InputMatrix input = input();
        double[][][][] matrix = new double[input.blocks()][input.blocks()][][];
        for (int i = 0; i < matrix.length; i++) {
            for (int j = 0; j < matrix.length; j++) matrix[i][j] = input.block(i, j);
        }
        context.timed(() -> {
            for (int k = 0; k < matrix.length; k++) {
                step(matrix, k);
                context.progress("step", k + 1, input.blocks());
            }
        });
        return new Factors(input, (row, column) -> matrix[row][column]).logDeterminant();
    }

    private static void step(double[][][][] matrix, int k) {
        Blocks.factor(matrix[k][k]);
        for (int j = k + 1; j < matrix.length; j++) Blocks.solveRight(matrix[k][k], matrix[k][j]);
        for (int i = k + 1; i < matrix.length; i++) {
            Blocks.solveBelow(matrix[k][k], matrix[i][k]);
            for (int j = k + 1; j < matrix.length; j++) {
                Blocks.subtractProduct(matrix[i][j], matrix[i][k], matrix[k][j]);
            }
        }
    }

    private InputMatrix input() {
        return new InputMatrix(size, Math.min(blockSize, size));
    }
}
