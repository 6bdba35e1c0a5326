package io.pagewire.apps.cli;

import picocli.CommandLine.Command;

/** {@code dsm fabric}, which only groups its subcommands. */
@Command(
        name = "fabric",
        description = "Models interconnection networks.",
        subcommands = {ServeCommand.class, PingCommand.class})
final class FabricCommand {}
