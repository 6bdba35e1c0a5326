/** Off-heap pages as threads touch them: access rights, cards, twins, diffs and open spans. It knows no network. */
@NullMarked
package io.pagewire.memory;

import org.jspecify.annotations.NullMarked;
