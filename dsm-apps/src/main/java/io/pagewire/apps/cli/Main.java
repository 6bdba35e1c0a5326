package io.pagewire.apps.cli;

import io.pagewire.DsmException;
import io.pagewire.apps.failure.FailureHandler;
import io.pagewire.apps.kernel.BadInputException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code dsm} command. */
@Command(
        name = "dsm",
        description = "Runs programs on Pagewire, a shared memory across JVMs.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:success", "1:the run or its verification failed", "2:bad usage or input"})
public final class Main {
    private static final List<Class<?>> SUBCOMMANDS = List.of(
            RunCommand.class,
            NodeCommand.class,
            SimulateCommand.class,
            ListCommand.class,
            BenchCommand.class,
            FabricCommand.class,
            SecretCommand.class,
            CompletionCommand.class);

    private Main() {}

    /**
     * Every failure leaves here as an exception, so that the runtime's handler on this thread sees it and aborts the
     * job. Success is a plain return, because a program's other threads may still be at work.
     */
    public static void main(String[] args) throws Throwable {
        FailureHandler.install(DsmException.NO_RANK, failure -> System.err.println("dsm: " + failure.text()));
        // No option has these types, whose classes picocli would load for its converters.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        execute(List.of(args));
    }

    static void execute(List<String> args) throws Throwable {
        ParseResult parsed = Arguments.parse(model(args), args);
        if (CommandLine.printHelpIfRequested(parsed)) return;
        List<CommandLine> chain = parsed.asCommandLineList();
        CommandLine last = chain.get(chain.size() - 1);
        if (!(last.getCommand() instanceof Subcommand subcommand)) {
            throw new BadInputException(
                    "a command is missing\n" + last.getUsageMessage().stripTrailing());
        }
        subcommand.execute();
    }

    /** Returns the command with the subcommand that the arguments name, or else with all, which takes longer. */
    static CommandLine model(List<String> args) {
        List<Class<?>> needed = SUBCOMMANDS;
        for (Class<?> type : SUBCOMMANDS) {
            if (args.indexOf(type.getAnnotation(Command.class).name()) == 0) needed = List.of(type);
        }
        CommandLine command = new CommandLine(new Main());
        for (Class<?> type : needed) command.addSubcommand(type);
        for (CommandLine subcommand : takingKernels(command)) {
            // Whatever follows a program's name is the program's own.
            subcommand.setStopAtPositional(true);
            subcommand.getHelpSectionMap().put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_FOOTER, KernelCall::list);
        }
        return command;
    }

    static List<CommandLine> takingKernels(CommandLine command) {
        return command.getSubcommands().values().stream()
                .filter(subcommand -> subcommand.getCommand() instanceof Subcommand.OfKernels)
                .toList();
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"Pagewire " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
