package io.pagewire.bench.ranks;

import io.pagewire.bench.workloads.Scale;
import java.util.ArrayList;
import java.util.List;

/**
 * What a measured process is to do, as it passes on a command line.
 *
 * @param hosts the address of each rank
 * @param tasks the names of what to measure; with none, the process only starts
 */
public record Orders(
        int rank, List<String> hosts, Scale scale, double warmUpSeconds, double seconds, List<String> tasks) {
    public static Orders parse(String[] args) {
        return new Orders(
                Integer.parseInt(args[0]),
                List.of(args[1].split(",")),
                Scale.valueOf(args[2]),
                Double.parseDouble(args[3]),
                Double.parseDouble(args[4]),
                List.of(args).subList(5, args.length));
    }

    public List<String> argumentsOf(int otherRank) {
        List<String> arguments = new ArrayList<>(List.of("" + otherRank, String.join(",", hosts), scale.name()));
        arguments.addAll(List.of("" + warmUpSeconds, "" + seconds));
        arguments.addAll(tasks);
        return arguments;
    }

    public int size() {
        return hosts.size();
    }

    public String host() {
        return hosts.get(rank);
    }
}
