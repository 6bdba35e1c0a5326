package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.BadInputException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The rules of parsing that the command and its kernels share. */
final class Arguments {
    private Arguments() {}

    /** Fills in a command's options, or throws {@link BadInputException} with a pointer to the right help. */
    static ParseResult parse(CommandLine command, List<String> arguments) {
        try {
            return command.setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .parseArgs(arguments.toArray(new String[0]));
        } catch (ParameterException e) {
            String name = e.getCommandLine().getCommandSpec().qualifiedName();
            throw new BadInputException(e.getMessage() + "\nTry '" + name + " --help'.", e);
        }
    }
}
