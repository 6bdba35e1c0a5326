package io.pagewire.apps.it;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.apps.it.Shell.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Namespaces with no device but loopback, for launchers that listen on every address. They end with the shell. */
final class LoopbackMachine {
    private static final String SET_UP = "ip link set lo up && hostname localhost && echo up && exec sleep 300";

    private final Shell shell;
    private final long holder;

    /** Skips the test unless this machine has the programs, and allows namespaces. */
    LoopbackMachine(Shell shell, String... programs) throws IOException, InterruptedException {
        assumeTrue("root".equals(System.getProperty("user.name")), "network namespaces need root");
        for (String program : programs) {
            assumeTrue(
                    shell.start(List.of("sh", "-c", "command -v " + program))
                                    .finish()
                                    .status()
                            == 0,
                    program + " is not installed");
        }
        Running running = shell.start(List.of("sh", "-c", "exec unshare --net --uts sh -c \"$0\"", SET_UP));
        Shell.await(
                "the namespaces are made",
                () -> !running.out().isEmpty() || !running.process().isAlive());
        if (running.out().isEmpty()) {
            abort("no namespace could be made: " + running.finish().err());
        }
        this.shell = shell;
        this.holder = running.process().pid();
    }

    /** Starts a command, given as words with spaces between them, and further arguments that stay as they are. */
    Running start(String words, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(("nsenter --net --uts -t " + holder + " " + words).split(" ")));
        command.addAll(arguments);
        Running running = shell.start(command);
        // Launchers forward their input, and some wait for its end.
        running.process().getOutputStream().close();
        return running;
    }

    /** Starts a Slurm of two nodes, whose names are loopback addresses so that they need no name service. */
    void startSlurm(Path folder) throws IOException, InterruptedException {
        Path configuration = Files.writeString(folder.resolve("slurm.conf"), """
                ClusterName=test
                SlurmctldHost=localhost(127.0.0.1)
                SlurmUser=root
                AuthType=auth/none
                CredType=cred/none
                StateSaveLocation=FOLDER/state
                SlurmdSpoolDir=FOLDER/spool-%n
                SlurmctldPidFile=FOLDER/controller.pid
                SlurmdPidFile=FOLDER/%n.pid
                ProctrackType=proctrack/pgid
                SelectType=select/cons_tres
                SlurmdParameters=config_overrides
                SchedulerParameters=batch_sched_delay=0
                MailProg=/bin/true
                NodeName=127.0.0.[2-3] Port=7002-7003 CPUs=8
                PartitionName=all Nodes=ALL Default=YES State=UP
                """.replace("FOLDER", folder.toString()));
        shell.variables.put("SLURM_CONF", configuration.toString());
        // Slurm looks addresses up with AI_ADDRCONFIG, for which 127.0.0.1 alone does not count as having IPv4.
        start("ip address add 127.0.0.2/8 dev lo", List.of()).finish().succeeded();
        start("slurmctld -D", List.of());
        start("slurmd -D -N 127.0.0.2", List.of());
        start("slurmd -D -N 127.0.0.3", List.of());
        for (int attempt = 0; attempt < 100; attempt++) {
            if (start("sinfo -h -t idle -o %D", List.of()).finish().out().equals("2\n")) return;
            Thread.sleep(100);
        }
        throw new AssertionError("Slurm's nodes did not come up");
    }
}
