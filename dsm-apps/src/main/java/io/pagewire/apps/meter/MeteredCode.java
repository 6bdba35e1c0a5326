package io.pagewire.apps.meter;

import io.pagewire.apps.kernel.BadInputException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A set of classes, each rewritten once, of which every loader has a copy with statics of its own. */
public final class MeteredCode {
    /** What the rewritten classes do beside their work. All of them use the {@link Hooks}. */
    public enum Extra {
        /** They add their cycles to the {@link Meter}. */
        COUNT,
        /** They report to {@link Spins}. */
        WATCH
    }

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final ClassLoader parent;
    private final Function<String, Optional<byte[]>> originals;
    private final Set<Extra> extras;
    private final Map<String, Optional<byte[]>> rewritten = new ConcurrentHashMap<>();

    /**
     * Describes the set.
     *
     * @param parent has the resources, and the classes that all copies share
     * @param originals gives the class file for each name in the set, and nothing for any other
     */
    public MeteredCode(ClassLoader parent, Function<String, Optional<byte[]>> originals, Set<Extra> extras) {
        this.parent = parent;
        this.originals = originals;
        this.extras = Set.copyOf(extras);
    }

    public ClassLoader newLoader() {
        return new Loader();
    }

    private byte[] rewrite(String name, byte[] original) {
        // A method that would grow past the JVM's limit, such as the filling of a large table, goes uncounted.
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            ClassNode type = new ClassNode();
            try {
                new ClassReader(original).accept(type, 0);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new BadInputException("class " + name + " cannot be simulated: " + e.getMessage(), e);
            }
            for (MethodNode method : type.methods) rewrite(method, !tooLarge.contains(method.name + method.desc));
            try {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                type.accept(writer);
                return writer.toByteArray();
            } catch (MethodTooLargeException e) {
                if (!tooLarge.add(e.getMethodName() + e.getDescriptor())) throw e;
            }
        }
    }

    private void rewrite(MethodNode method, boolean mayGrow) {
        // Each step works from what it found first, so that none prices or watches the code of another.
        Runnable watching = mayGrow && extras.contains(Extra.WATCH) ? Watching.plan(method) : () -> {};
        if (mayGrow && extras.contains(Extra.COUNT)) Counting.addTo(method);
        watching.run();
        Redirecting.addTo(method);
    }

    private final class Loader extends ClassLoader {
        private int depth;

        Loader() {
            super(parent);
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            long startNs = THREADS.getCurrentThreadCpuTime();
            depth++;
            try {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) return loaded;
                Optional<byte[]> bytes = rewritten.computeIfAbsent(
                        name, unused -> originals.apply(name).map(original -> rewrite(name, original)));
                if (bytes.isEmpty()) return super.loadClass(name, resolve);
                return defineClass(name, bytes.get(), 0, bytes.get().length);
            } finally {
                if (--depth == 0) Meter.addLoadingNs(THREADS.getCurrentThreadCpuTime() - startNs);
            }
        }
    }
}
