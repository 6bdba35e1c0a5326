package io.pagewire.apps.kernel;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The kernels that the command knows. Each call makes new instances. */
public final class Kernels {
    private Kernels() {}

    /** Returns every kernel, by suite and then by name. */
    public static List<Kernel> all() {
        return load(Kernel.class.getClassLoader())
                .sorted(Comparator.comparing(Kernel::suite).thenComparing(Kernel::name))
                .toList();
    }

    /** Returns the kernel with this name, if there is one. */
    public static Optional<Kernel> named(String name) {
        return named(name, Kernel.class.getClassLoader());
    }

    /** Returns that kernel from a loader that has its own copies of the kernels' classes. */
    public static Optional<Kernel> named(String name, ClassLoader loader) {
        return load(loader).filter(kernel -> kernel.name().equals(name)).findFirst();
    }

    private static Stream<Kernel> load(ClassLoader loader) {
        return ServiceLoader.load(Kernel.class, loader).stream().map(ServiceLoader.Provider::get);
    }
}
