package io.pagewire.launcher;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a process can see of whatever started it.
 *
 * @param hydraProxy finds the id of the Hydra process that it descends from
 */
public record Environment(Map<String, String> variables, Supplier<Optional<Long>> hydraProxy) {
    /** Returns the environment of this process, if it had these variables. */
    public static Environment of(Map<String, String> variables) {
        return new Environment(variables, Environment::findHydraProxy);
    }

    /** Scripts may stand between the proxy and this JVM, so the parent alone would differ from rank to rank. */
    private static Optional<Long> findHydraProxy() {
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        process -> process.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .filter(process -> process.info().command().orElse("").endsWith("pmi_proxy"))
                .map(ProcessHandle::pid)
                .findFirst();
    }

    /** A blank variable counts as unset, as a blank setting does. */
    Optional<String> get(String name) {
        String text = variables.get(name);
        return text == null || text.isBlank() ? Optional.empty() : Optional.of(text.strip());
    }

    boolean hasAny(String... names) {
        return count(names) > 0;
    }

    long count(String... names) {
        long count = 0;
        for (String name : names) {
            if (get(name).isPresent()) count++;
        }
        return count;
    }

    boolean is(String name, String value) {
        return get(name).equals(Optional.of(value));
    }
}
