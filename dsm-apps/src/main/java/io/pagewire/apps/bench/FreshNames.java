package io.pagewire.apps.bench;

import io.pagewire.Dsm;
import io.pagewire.SharedArray;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** A view of a node on which every name is new, so that a kernel can run again in JVMs that are already warm. */
final class FreshNames implements InvocationHandler {
    private final Dsm node;
    private final String prefix;
    private final Map<String, SharedArray> arrays = new ConcurrentSkipListMap<>();

    FreshNames(Dsm node, int run) {
        this.node = node;
        prefix = run + "/";
    }

    Dsm view() {
        return (Dsm) Proxy.newProxyInstance(Dsm.class.getClassLoader(), new Class<?>[] {Dsm.class}, this);
    }

    /** Frees the arrays that were opened through the view. No node may need them any more. */
    void freeArrays() {
        arrays.values().forEach(SharedArray::free);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (arguments != null && arguments[0] instanceof String name) arguments[0] = prefix + name;
        try {
            Object result = method.invoke(node, arguments);
            if (result instanceof SharedArray array) arrays.put(array.name(), array);
            return result;
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
