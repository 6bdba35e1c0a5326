package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.table.Table;
import picocli.CommandLine.Option;

/** The options that choose how a table is printed. */
final class TableFormat {
    @Option(names = "--csv", description = "Print the table as CSV.")
    private boolean csv;

    @Option(names = "--json", description = "Print the table as a JSON array, with an object for each row.")
    private boolean json;

    /** Comes before the work, so that a mistake does not cost the results. */
    void check() {
        if (csv && json) throw new BadInputException("choose one of --csv and --json");
    }

    void print(Table table) {
        System.out.print(csv ? table.toCsv() : json ? table.toJson() : table.toText());
    }
}
