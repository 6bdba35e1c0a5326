/** What the kernels that read files share: lines, numbers, errors that name their place, and agreement among nodes. */
@NullMarked
package io.pagewire.apps.kernels.input;

import org.jspecify.annotations.NullMarked;
