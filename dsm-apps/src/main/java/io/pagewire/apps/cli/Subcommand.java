package io.pagewire.apps.cli;

/** A subcommand whose options have been filled in. */
interface Subcommand {
    /** Does the work. It may throw anything that a user's program does. */
    void execute() throws Throwable;

    /** One that takes a kernel's name, followed by the kernel's own options. */
    interface OfKernels extends Subcommand {}
}
