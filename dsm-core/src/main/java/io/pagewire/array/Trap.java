package io.pagewire.array;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.agrona.LangUtil;

/**
 * The way from an element access into the fault handler, which the compiler cannot see through. After a hundred faults
 * it would otherwise inline the handler into {@code get} and {@code set}, and then find those too big to inline into
 * loops.
 */
final class Trap {
    private final Pager pager;

    // Instance fields, because the compiler follows a handle that is a constant.
    private final MethodHandle load = Handles.LOAD;
    private final MethodHandle store = Handles.STORE;

    private static final class Handles {
        static final MethodHandle LOAD = find("load", MethodType.methodType(long.class, long.class));
        static final MethodHandle STORE = find("store", MethodType.methodType(void.class, long.class, long.class));

        private static MethodHandle find(String name, MethodType type) {
            try {
                return MethodHandles.lookup().findVirtual(Pager.class, name, type);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(name, e);
            }
        }
    }

    Trap(Pager pager) {
        this.pager = pager;
    }

    long load(long index) {
        try {
            return (long) load.invokeExact(pager, index);
        } catch (Throwable e) {
            LangUtil.rethrowUnchecked(e);
            return 0;
        }
    }

    void store(long index, long bits) {
        try {
            store.invokeExact(pager, index, bits);
        } catch (Throwable e) {
            LangUtil.rethrowUnchecked(e);
        }
    }
}
