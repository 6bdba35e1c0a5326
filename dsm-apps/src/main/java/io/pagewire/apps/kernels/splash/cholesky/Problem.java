package io.pagewire.apps.kernels.splash.cholesky;

import java.util.function.IntFunction;

/**
 * A matrix, and where it came from.
 *
 * @param summedEntries how many entries of the file were added to an earlier one in the same place
 * @param placeOfRow the file and line of a row's diagonal entry, for messages
 */
record Problem(String name, SparseMatrix matrix, int summedEntries, IntFunction<String> placeOfRow) {}
