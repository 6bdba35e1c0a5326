package io.pagewire.jvm;

import io.pagewire.node.Node;
import java.util.ArrayList;
import java.util.List;

/** Ends the jobs that a thread has joined when an exception escapes it, and then lets it be reported as usual. */
final class Aborter implements Thread.UncaughtExceptionHandler {
    private final Thread.UncaughtExceptionHandler previous;
    private final List<Node> nodes = new ArrayList<>();

    Aborter(Thread.UncaughtExceptionHandler previous) {
        this.previous = previous;
    }

    void add(Node node) {
        nodes.removeIf(Node::isStopped);
        nodes.add(node);
    }

    @Override
    public void uncaughtException(Thread thread, Throwable escaped) {
        try {
            nodes.forEach(node -> node.abort(escaped));
        } finally {
            previous.uncaughtException(thread, escaped);
        }
    }
}
