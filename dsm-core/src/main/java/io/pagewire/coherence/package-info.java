/** Home-based lazy release consistency with multiple writers: state machines that are told what happened. */
@NullMarked
package io.pagewire.coherence;

import org.jspecify.annotations.NullMarked;
