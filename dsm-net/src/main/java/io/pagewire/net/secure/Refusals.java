package io.pagewire.net.secure;

/** The datagrams that one port has dropped. */
final class Refusals {
    long unverified;
    long replayed;
}
