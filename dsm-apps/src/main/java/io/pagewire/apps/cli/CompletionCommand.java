package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Kernels;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code dsm completion}. */
@Command(name = "completion", description = "Prints the tab completion for bash and zsh: source <(dsm completion)")
final class CompletionCommand implements Subcommand {
    @Override
    public void execute() {
        CommandLine command = Main.model(List.of());
        // To the parser a kernel's name is a parameter. Only as a subcommand can it have options to complete.
        for (CommandLine subcommand : Main.takingKernels(command)) {
            for (Kernel kernel : Kernels.all()) subcommand.addSubcommand(kernel);
        }
        System.out.print(AutoComplete.bash(command.getCommandName(), command));
    }
}
