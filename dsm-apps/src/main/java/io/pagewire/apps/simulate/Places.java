package io.pagewire.apps.simulate;

import io.pagewire.net.sim.Simulation.LiveThread;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says where in a user's code simulated threads are. */
final class Places {
    private static final Pattern NOT_THE_USERS =
            Pattern.compile("(java|jdk|sun)\\..*|io\\.pagewire\\.(?!apps\\.kernels\\.).*|.*\\$\\$Lambda.*");
    private static final int MAX_PLACES = 12;
    private static final int MAX_RANKS = 8;

    private Places() {}

    /** Returns the user's innermost frame, with the method that it has called. */
    static String of(StackTraceElement[] stack) {
        return IntStream.range(0, stack.length)
                .filter(at -> !NOT_THE_USERS.matcher(stack[at].getClassName()).matches())
                .mapToObj(at -> (at == 0 ? "" : callOf(stack[at - 1])) + "at " + stack[at])
                .findFirst()
                .orElseGet(() -> Arrays.stream(stack).anyMatch(Places::isLeaving) ? "having left" : "in Pagewire");
    }

    private static String callOf(StackTraceElement frame) {
        return frame.getClassName().startsWith("io.pagewire.apps.meter.") ? "" : "in " + frame.getMethodName() + "() ";
    }

    private static boolean isLeaving(StackTraceElement frame) {
        return frame.getMethodName().equals("awaitStop");
    }

    /** Returns a line for each place, with the ranks that have a thread there. */
    static String of(List<LiveThread> threads) {
        Map<String, List<Integer>> ranks = threads.stream()
                .collect(Collectors.groupingBy(
                        thread -> of(thread.carrier().getStackTrace()),
                        LinkedHashMap::new,
                        Collectors.mapping(LiveThread::host, Collectors.toList())));
        return ranks.entrySet().stream()
                .limit(MAX_PLACES)
                .map(place -> "\n  " + ranks(place.getValue()) + ": " + place.getKey())
                .collect(Collectors.joining("", "", ranks.size() > MAX_PLACES ? "\n  and more" : ""));
    }

    private static String ranks(List<Integer> ofThreads) {
        List<Integer> all = ofThreads.stream().distinct().sorted().toList();
        String more = all.size() > MAX_RANKS ? " and " + (all.size() - MAX_RANKS) + " more" : "";
        return all.stream()
                .limit(MAX_RANKS)
                .map(String::valueOf)
                .collect(Collectors.joining(", ", all.size() == 1 ? "rank " : "ranks ", more));
    }
}
