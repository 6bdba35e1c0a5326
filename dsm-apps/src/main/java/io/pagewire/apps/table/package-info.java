/** Tables of results, as text, CSV or JSON. */
@NullMarked
package io.pagewire.apps.table;

import org.jspecify.annotations.NullMarked;
