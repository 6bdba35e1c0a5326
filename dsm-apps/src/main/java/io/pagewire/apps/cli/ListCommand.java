package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Kernels;
import io.pagewire.apps.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code dsm list}. */
@Command(name = "list", description = "Lists the kernels.")
final class ListCommand implements Subcommand {
    @Mixin
    private TableFormat format = new TableFormat();

    @Override
    public void execute() {
        format.check();
        Table table = new Table("kernel", "suite", "description");
        for (Kernel kernel : Kernels.all()) {
            table.add(kernel.name(), kernel.suite().toString(), kernel.description());
        }
        format.print(table);
    }
}
