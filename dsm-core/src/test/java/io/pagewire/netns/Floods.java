package io.pagewire.netns;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewire.net.udp.UdpOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@link Flood} processes of one job, which end with their {@link Lan}. */
final class Floods {
    /** What one order took. */
    record Report(int datagramBytes, long datagrams, long resends, long durationNs) {}

    private static final int POLL_MS = 10;
    private static final int LIMIT_MS = 20_000;

    private final Lan lan;
    private final Path logs;
    private final List<String> addresses;
    private final int bufferBytes;
    private final List<Process> processes = new ArrayList<>();
    private final int[] orders;

    Floods(Lan lan, Path logs, List<String> addresses, int bufferBytes) {
        this.lan = lan;
        this.logs = logs;
        this.addresses = addresses;
        this.bufferBytes = bufferBytes;
        orders = new int[addresses.size()];
    }

    /** Starts the next rank on a host, and waits until it listens. */
    void start(int host, UdpOptions.Io io) throws IOException, InterruptedException {
        int rank = processes.size();
        List<String> arguments = new ArrayList<>(List.of("" + rank, io.name(), "" + bufferBytes));
        arguments.addAll(addresses);
        List<String> command = Lan.java(Flood.class, arguments.toArray(String[]::new));
        processes.add(lan.start(host, command, logs.resolve(rank + ".log")));
        flood(rank, 0);
    }

    /** Has a rank send messages to rank 0, and waits until they are acknowledged. */
    Report flood(int rank, int messages) throws IOException, InterruptedException {
        order(rank, messages);
        return awaitReport(rank);
    }

    void order(int rank, int messages) throws IOException {
        orders[rank]++;
        processes.get(rank).getOutputStream().write((messages + "\n").getBytes(UTF_8));
        processes.get(rank).getOutputStream().flush();
    }

    Report awaitReport(int rank) throws IOException, InterruptedException {
        for (int ms = 0; ms < LIMIT_MS && processes.stream().allMatch(Process::isAlive); ms += POLL_MS) {
            String log = log(rank);
            List<String> reports =
                    log.lines().filter(line -> line.startsWith(Flood.REPORT)).toList();
            if (reports.size() == orders[rank] && log.endsWith("\n")) {
                String[] words = reports.get(reports.size() - 1).split(" ", -1);
                return new Report(
                        Integer.parseInt(words[1]),
                        Long.parseLong(words[2]),
                        Long.parseLong(words[3]),
                        Long.parseLong(words[4]));
            }
            Thread.sleep(POLL_MS);
        }
        throw new AssertionError("no report from rank " + rank + ", which wrote: " + log(rank) + "; rank 0: " + log(0));
    }

    String log(int rank) throws IOException {
        return Files.readString(logs.resolve(rank + ".log"));
    }
}
