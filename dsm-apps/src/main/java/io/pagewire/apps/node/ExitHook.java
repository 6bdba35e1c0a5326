package io.pagewire.apps.node;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * Learns the status given to {@code System.exit} as soon as it is called.
 *
 * <p>The launcher cannot wait for the process's own status: a node that exits stays up to serve its pages until the
 * others leave, which may be never. Java has no API for the status that works on both 17 and 25. But the exiting thread
 * itself starts the shutdown hooks, and the JDK's internal stack walker shows the arguments of its frames. On a JVM
 * where that fails, the launcher learns the status only when the process ends.
 */
final class ExitHook extends Thread {
    static final String JVM_OPTION = "--add-opens=java.base/java.lang=ALL-UNNAMED";

    private final IntConsumer onFailingStatus;

    private ExitHook(IntConsumer onFailingStatus) {
        super("dsm-exit-hook");
        this.onFailingStatus = onFailingStatus;
    }

    static void install(IntConsumer onFailingStatus) {
        Runtime.getRuntime().addShutdownHook(new ExitHook(onFailingStatus));
    }

    @Override
    public synchronized void start() {
        exitStatus().filter(status -> status != 0).ifPresent(onFailingStatus::accept);
        super.start();
    }

    private static Optional<Integer> exitStatus() {
        try {
            StackWalker walker =
                    (StackWalker) method("LiveStackFrame", "getStackWalker").invoke(null);
            Optional<StackFrame> exit =
                    walker.walk(frames -> frames.filter(ExitHook::isExit).findFirst());
            if (exit.isEmpty()) return Optional.empty();
            Object[] locals = (Object[]) method("LiveStackFrame", "getLocals").invoke(exit.get());
            long slot =
                    (long) method("LiveStackFrame$PrimitiveSlot", "longValue").invoke(locals[0]);
            // The system keeps only the low byte of a status.
            return Optional.of((int) slot & 0xff);
        } catch (ReflectiveOperationException | RuntimeException unsupported) {
            return Optional.empty();
        }
    }

    private static boolean isExit(StackFrame frame) {
        return frame.getClassName().equals("java.lang.Shutdown")
                && frame.getMethodName().equals("exit");
    }

    private static Method method(String className, String name) throws ReflectiveOperationException {
        Method method = Class.forName("java.lang." + className).getDeclaredMethod(name);
        method.setAccessible(true);
        return method;
    }
}
