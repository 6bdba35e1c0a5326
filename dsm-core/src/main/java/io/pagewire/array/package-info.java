/** The five array types and their spans. The typed classes hold only the loads and stores. */
@NullMarked
package io.pagewire.array;

import org.jspecify.annotations.NullMarked;
