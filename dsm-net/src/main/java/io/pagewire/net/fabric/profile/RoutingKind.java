package io.pagewire.net.fabric.profile;

/** The values of the key {@code routing}. */
public enum RoutingKind {
    DIMENSION_ORDER,
    WEST_FIRST,
    MINIMAL_ADAPTIVE,
    UNRESTRICTED,
    UP_DOWN,
    VALIANT,
    DESTINATION_TAG,
    RANDOM_UP,
    TABLE
}
