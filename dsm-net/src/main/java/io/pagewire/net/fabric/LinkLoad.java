package io.pagewire.net.fabric;

/**
 * What one direction of a link has carried. Its ends are named like {@code node 3} and {@code router 7}.
 *
 * @param busyNs the time for which flits occupied it, resent ones included
 */
public record LinkLoad(String from, String to, long flits, long busyNs) {}
