package io.pagewire.apps.program;

import io.pagewire.Dsm;
import io.pagewire.DsmException;
import io.pagewire.apps.kernel.BadInputException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The entry point of a class, chosen as the {@code java} command chooses it. */
public final class MainMethod {
    /** From Java 25, main may be an instance method, need not be public and need take no arguments. */
    private static final boolean FLEXIBLE = Runtime.version().feature() >= 25;

    private final Class<?> type;
    private final Method method;

    private MainMethod(Class<?> type, Method method) {
        this.type = type;
        this.method = method;
    }

    /**
     * Finds a class's main method without running any of its code.
     *
     * @throws BadInputException if the class or the method is missing
     */
    public static MainMethod of(String className, ClassLoader loader) {
        return find(className, loader).orElseThrow(() -> missingFrom("class " + className));
    }

    static BadInputException missingFrom(String place) {
        return new BadInputException(place + " has no method public static void main(String[] args)");
    }

    static Optional<MainMethod> find(String className, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(className, false, loader);
            return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                    .flatMap(declarer -> Arrays.stream(declarer.getDeclaredMethods()))
                    .filter(MainMethod::isMain)
                    .max(Comparator.comparingInt(Method::getParameterCount))
                    .map(method -> new MainMethod(type, method));
        } catch (ClassNotFoundException e) {
            throw new BadInputException("class " + className + " is not on the class path", e);
        } catch (LinkageError e) {
            throw new BadInputException("class " + className + " cannot be loaded: " + e, e);
        }
    }

    private static boolean isMain(Method method) {
        if (!method.getName().equals("main") || method.getReturnType() != void.class) return false;
        int modifiers = method.getModifiers();
        boolean takesArguments = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
        return FLEXIBLE
                ? !Modifier.isPrivate(modifiers) && (takesArguments || method.getParameterCount() == 0)
                : Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && takesArguments;
    }

    /** Calls the method. Whatever it throws comes out unwrapped, and with no frames of reflection in its trace. */
    public void call(List<String> arguments) throws Throwable {
        method.setAccessible(true);
        MethodHandle main = MethodHandles.lookup().unreflect(method).asFixedArity();
        if (!Modifier.isStatic(method.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            main = main.bindTo(
                    MethodHandles.lookup().unreflectConstructor(constructor).invoke());
        }
        if (method.getParameterCount() == 0) main.invokeExact();
        else main.invokeExact(arguments.toArray(new String[0]));
        // A job that was aborted has failed, even if every node carried on as though it had not.
        Optional<DsmException> failure = Dsm.lastFailure();
        if (failure.isPresent()) throw failure.get();
    }
}
