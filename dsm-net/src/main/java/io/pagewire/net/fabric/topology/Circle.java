package io.pagewire.net.fabric.topology;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The shapes in which a router's neighbours follow from its number, modulo the number of routers. */
final class Circle implements Shape {
    private final String description;
    private final int routers;
    private final IntFunction<IntStream> links;

    private Circle(String description, int routers, IntFunction<IntStream> links) {
        this.description = description;
        this.routers = routers;
        this.links = links;
    }

    static Shape oneWayRing(int routers) {
        return new Circle("one-way ring of " + routers, routers, at -> IntStream.of(at + 1));
    }

    /** With degree 3, even routers have a chord forward and odd ones that same chord back. */
    static Shape chordalRing(int routers, int degree, int chord) {
        return new Circle(
                "chordal ring of " + routers + " with chords of " + chord,
                routers,
                at -> degree == 3
                        ? IntStream.of(at + 1, at - 1, at % 2 == 0 ? at + chord : at - chord)
                        : IntStream.of(at + 1, at - 1, at + chord, at - chord));
    }

    static Shape barrelShifter(int routers) {
        return new Circle(
                "barrel shifter of " + routers,
                routers,
                at -> IntStream.iterate(1, span -> span < routers, span -> 2 * span)
                        .flatMap(span -> IntStream.of(at + span, at - span)));
    }

    static Shape complete(int routers) {
        return new Circle("complete graph of " + routers, routers, at -> IntStream.range(0, routers));
    }

    static Shape deBruijn(int base, int digits) {
        return new Circle(
                "de Bruijn graph of " + digits + " digits in base " + base,
                Sizes.power(base, digits),
                at -> IntStream.range(at * base, (at + 1) * base));
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public int routers() {
        return routers;
    }

    @Override
    public int[] neighbours(int router) {
        return links.apply(router)
                .map(next -> Math.floorMod(next, routers))
                .filter(next -> next != router)
                .distinct()
                .toArray();
    }
}
