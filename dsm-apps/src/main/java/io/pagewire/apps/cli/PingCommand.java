package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.table.Table;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.live.RoundTrips;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dsm fabric ping}. */
@Command(name = "ping", description = "Times round trips through a live fabric, beside what the model says of them.")
final class PingCommand implements Subcommand {
    private static final int MAX_SECONDS = 600;
    private static final long WARM_UP_NS = TimeUnit.SECONDS.toNanos(1);

    @Mixin
    private FabricOptions fabric = new FabricOptions();

    @Option(
            names = "--bytes",
            paramLabel = "N",
            split = ",",
            description = "The lengths of the datagrams (default: 1, and the profile's largest).")
    private List<Integer> lengths = List.of();

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "How long to measure each length (default: ${DEFAULT-VALUE}).")
    private int seconds = 1;

    @Mixin
    private SlowdownOption slowdown = new SlowdownOption();

    @Mixin
    private TableFormat format = new TableFormat();

    @Override
    public void execute() throws IOException, InterruptedException {
        format.check();
        Inputs.requireRange("--seconds", seconds, 1, MAX_SECONDS);
        Profile profile = fabric.profile(2);
        Table table = new Table(
                "bytes", "slowdown", "model_us", "median_us", "mean_us", "p99_us", "mean_error_percent", "timing_kept");
        try (RoundTrips trips = new RoundTrips(profile, slowdown.choose(profile).applyAsInt(2))) {
            for (int bytes : lengths) Inputs.requireRange("--bytes", bytes, 1, trips.maxDatagramBytes());
            trips.measure(1, WARM_UP_NS);
            for (int bytes : lengths.isEmpty() ? List.of(1, trips.maxDatagramBytes()) : lengths) {
                RoundTrips.Sample sample = trips.measure(bytes, TimeUnit.SECONDS.toNanos(seconds));
                double nsPerModelledMicro = 1e3 * sample.timing().slowdown();
                table.add(
                        bytes,
                        sample.timing().slowdown(),
                        Table.rounded(sample.modelNs() / nsPerModelledMicro, 3),
                        Table.rounded(sample.medianNs() / nsPerModelledMicro, 3),
                        Table.rounded(sample.meanNs() / nsPerModelledMicro, 3),
                        Table.rounded(sample.p99Ns() / nsPerModelledMicro, 3),
                        Table.rounded(100 * (sample.meanNs() / sample.modelNs() - 1), 1),
                        sample.timing().lateness().isKept());
            }
        }
        format.print(table);
    }
}
