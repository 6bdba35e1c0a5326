package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Kernels;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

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
        sortSetters(command.getCommandSpec());
        System.out.print(AutoComplete.bash(command.getCommandName(), command));
    }

    /** Reflection lists methods in no fixed order, and the archive that holds this script should not vary. */
    private static void sortSetters(CommandSpec command) {
        List<OptionSpec> setters = command.options().stream()
                .filter(option -> option.userObject() instanceof Method)
                .sorted(Comparator.comparing(OptionSpec::longestName))
                .toList();
        for (OptionSpec option : setters) command.remove(option).addOption(option);
        for (CommandLine subcommand : command.subcommands().values()) sortSetters(subcommand.getCommandSpec());
    }
}
