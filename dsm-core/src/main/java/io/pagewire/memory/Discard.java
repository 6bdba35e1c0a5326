package io.pagewire.memory;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * Gives pages back to the system while their addresses stay valid, so that a stray access cannot crash the JVM.
 *
 * <p>That takes {@code madvise}, which Java 17 has only behind {@code MemorySegment.unload}, an incubating API that
 * prints a warning. So this calls the JDK's own native method, which is the same from 17 to 25.
 */
final class Discard {
    private static final long SYSTEM_PAGE_BYTES = UnsafeApi.pageSize();
    private static final MethodHandle UNLOAD = findUnload();

    private Discard() {}

    /** Discards the whole system pages inside a range. Their contents are unknown afterwards. */
    static void range(long from, long to) {
        long start = BitUtil.align(from, SYSTEM_PAGE_BYTES);
        long length = (to & -SYSTEM_PAGE_BYTES) - start;
        try {
            if (length > 0) UNLOAD.invokeExact(start, length);
        } catch (Throwable e) {
            throw new IllegalStateException("the system did not take memory back", e);
        }
    }

    private static MethodHandle findUnload() {
        try {
            Field trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
            MethodHandles.Lookup lookup = (MethodHandles.Lookup)
                    UnsafeApi.getReference(UnsafeApi.staticFieldBase(trusted), UnsafeApi.staticFieldOffset(trusted));
            return lookup.findStatic(
                    Class.forName("java.nio.MappedMemoryUtils"),
                    "unload0",
                    MethodType.methodType(void.class, long.class, long.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Pagewire cannot give memory back on Java " + Runtime.version(), e);
        }
    }
}
