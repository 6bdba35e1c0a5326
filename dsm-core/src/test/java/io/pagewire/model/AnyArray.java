package io.pagewire.model;

import io.pagewire.Dsm;
import io.pagewire.Placement;
import io.pagewire.SharedArray;
import io.pagewire.Span;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.LangUtil;

/** A shared array of any type, whose elements are given by their bits, so that one test serves all five. */
public record AnyArray(Type type, SharedArray array) {
    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

    /** The element types. */
    public enum Type {
        DOUBLE(double.class, 8),
        FLOAT(float.class, 4),
        LONG(long.class, 8),
        INT(int.class, 4),
        BYTE(byte.class, 1);

        public final int bytes;
        private final Class<?> primitive;

        Type(Class<?> primitive, int bytes) {
            this.primitive = primitive;
            this.bytes = bytes;
        }

        public int perPage() {
            return 4096 / bytes;
        }

        /** Cuts bits down to an element's. One bit of the exponent is cleared, as a NaN need not keep its payload. */
        public long fit(long bits) {
            return switch (this) {
                case DOUBLE -> bits & ~(1L << 62);
                case FLOAT -> (int) bits & ~(1 << 30);
                case LONG -> bits;
                case INT -> (int) bits;
                case BYTE -> (byte) bits;
            };
        }

        Object box(long bits) {
            return switch (this) {
                case DOUBLE -> (Object) Double.longBitsToDouble(bits);
                case FLOAT -> (Object) Float.intBitsToFloat((int) bits);
                case LONG -> (Object) bits;
                case INT -> (Object) (int) bits;
                case BYTE -> (Object) (byte) bits;
            };
        }
    }

    public static AnyArray open(Dsm dsm, Type type, String name, long length) {
        return new AnyArray(type, (SharedArray) call(dsm, type.primitive.getName() + "Array", name, length));
    }

    public static AnyArray open(Dsm dsm, Type type, String name, long length, Placement placement) {
        return new AnyArray(type, (SharedArray) call(dsm, type.primitive.getName() + "Array", name, length, placement));
    }

    public void fill(long from, long count, long bits) {
        call(array, "fill", from, count, type.box(bits));
    }

    public long getAndAdd(long index, long bits) {
        return bits(call(array, "getAndAdd", index, type.box(bits)));
    }

    public boolean compareAndSet(long index, long expected, long bits) {
        return (Boolean) call(array, "compareAndSet", index, type.box(expected), type.box(bits));
    }

    public long get(long index) {
        return bits(call(array, "get", index));
    }

    public void set(long index, long bits) {
        call(array, "set", index, type.box(bits));
    }

    public long[] getAll(long from, int count) {
        Object copy = Array.newInstance(type.primitive, count + 1);
        call(array, "get", from, copy, 1, count);
        long[] bits = new long[count];
        Arrays.setAll(bits, i -> bits(Array.get(copy, i + 1)));
        return bits;
    }

    public void setAll(long from, long[] bits) {
        Object values = Array.newInstance(type.primitive, bits.length + 1);
        for (int i = 0; i < bits.length; i++) Array.set(values, i + 1, type.box(bits[i]));
        call(array, "set", from, values, 1, bits.length);
    }

    public Span span(long from, int count, boolean write) {
        return (Span) call(array, write ? "write" : "read", from, count);
    }

    public long get(Span span, int index) {
        return bits(call(span, "get", index));
    }

    public void set(Span span, int index, long bits) {
        call(span, "set", index, type.box(bits));
    }

    private static long bits(Object element) {
        if (element instanceof Double value) return Double.doubleToRawLongBits(value);
        if (element instanceof Float value) return Float.floatToRawIntBits(value);
        return ((Number) element).longValue();
    }

    /** Calls the method of the target's public interface that has this name and number of arguments. */
    private static Object call(Object target, String name, Object... arguments) {
        Method method = METHODS.computeIfAbsent(
                target.getClass().getName() + name + arguments.length,
                key -> Arrays.stream((target instanceof Dsm
                                        ? Dsm.class
                                        : target.getClass().getInterfaces()[0])
                                .getMethods())
                        .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
                        .findFirst()
                        .orElseThrow());
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            LangUtil.rethrowUnchecked(e.getCause());
            throw new AssertionError(e);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
