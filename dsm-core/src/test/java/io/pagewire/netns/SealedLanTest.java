package io.pagewire.netns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pagewire.Dsm;
import io.pagewire.net.secure.Secret;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A job across network namespaces, with a tap that records its frames and sends changed and repeated copies. */
@EnabledOnOs(OS.LINUX)
class SealedLanTest {
    private static final int NODES = 3;
    private static final int STEPS = 3;
    private static final int WORDS = OneWriter.ARRAY_BYTES / Long.BYTES;
    private static final String PYTHON = "/usr/bin/python3";

    /** Java has no packet sockets. A UDP checksum of zero keeps the receiver's kernel from dropping the copies. */
    private static final String TAP = """
            import socket, sys
            tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3))
            tap.setsockopt(socket.SOL_SOCKET, 33, 1 << 26)  # SO_RCVBUFFORCE
            tap.bind((sys.argv[1], 0))
            capture = open(sys.argv[2], 'wb', 0)
            for count in range(1000000):
                frame, (_, protocol, kind, _, _) = tap.recvfrom(1 << 17)
                capture.write(frame)
                if sys.argv[1] == 'lan' and kind == socket.PACKET_OUTGOING and protocol == 0x800 and frame[23] == 17:
                    copy = bytearray(frame[:40] + bytes(2) + frame[42:])
                    tap.send(copy)
                    copy[42 + count % (len(copy) - 42)] ^= 1
                    tap.send(copy)
            """;

    @TempDir
    Path folder;

    /** One node. It checks every element that it reads. */
    public static void main(String[] args) {
        try (Dsm dsm = Dsm.join()) {
            OneWriter.run(dsm, STEPS);
            System.out.println("dropped " + dsm.stats().dropped());
        }
    }

    @Test
    void shouldHidePagesAndIgnoreCopiesAtBothMtus() throws Exception {
        for (int mtu : new int[] {1500, 1300}) {
            assertThat(wordsOnTheWire(mtu, true)).isZero();
            String log = Files.readString(folder.resolve("1.log"));
            long dropped = Long.parseLong(log.replaceAll("(?s).*dropped (\\d+).*", "$1"));
            System.out.printf("MTU %d: rank 1 dropped %d datagrams%n", mtu, dropped);
            assertThat(dropped).isGreaterThan(OneWriter.ARRAY_BYTES / mtu);
        }
    }

    @Test
    void shouldFindThePagesOfAJobWithoutASecret() throws Exception {
        assertThat(wordsOnTheWire(Lan.MTU, false)).isGreaterThan(WORDS / 2);
    }

    /** Without a secret all nodes run on the loopback of the first namespace. */
    private long wordsOnTheWire(int mtu, boolean isSealed) throws Exception {
        assumeTrue(Files.isExecutable(Path.of(PYTHON)), "the tap needs Python");
        Path capture = folder.resolve(mtu + ".capture");
        Path secret = Files.writeString(folder.resolve("secret"), Secret.generate());
        try (Lan lan = new Lan()) {
            lan.connect(NODES);
            for (int host = 0; host < NODES; host++) lan.configure(host, "link set lo up", "link set lan mtu " + mtu);
            List<String> tap = List.of(PYTHON, "-c", TAP, isSealed ? "lan" : "lo", capture.toString());
            lan.start(0, tap, folder.resolve("tap.log"));
            for (int i = 0; i < 1000 && !Files.exists(capture); i++) Thread.sleep(10);
            List<Process> nodes = new ArrayList<>();
            for (int rank = 0; rank < NODES; rank++) {
                List<String> command = new ArrayList<>(List.of(
                        "env",
                        "DSM_NODES=" + NODES,
                        "DSM_RANK=" + rank,
                        "DSM_COORDINATOR=" + (isSealed ? Lan.address(0) : "127.0.0.1") + ":7000",
                        "DSM_SECRET=",
                        "DSM_SECRET_FILE=" + (isSealed ? secret : "")));
                command.addAll(Lan.java(SealedLanTest.class));
                nodes.add(lan.start(isSealed ? rank : 0, command, folder.resolve(rank + ".log")));
            }
            for (int rank = 0; rank < NODES; rank++) {
                Process node = nodes.get(rank);
                assertThat(node.waitFor(60, TimeUnit.SECONDS) && node.exitValue() == 0)
                        .as("rank %d, which wrote: %s", rank, Files.readString(folder.resolve(rank + ".log")))
                        .isTrue();
            }
        }
        ByteBuffer frames = ByteBuffer.wrap(Files.readAllBytes(capture)).order(ByteOrder.LITTLE_ENDIAN);
        assertThat(frames.limit()).isGreaterThan(STEPS * OneWriter.ARRAY_BYTES);
        SplittableRandom random = new SplittableRandom(1);
        Set<Long> written = IntStream.range(0, STEPS * WORDS)
                .mapToObj(i -> random.nextLong())
                .collect(Collectors.toSet());
        return IntStream.range(0, frames.limit() - Long.BYTES)
                .filter(at -> written.contains(frames.getLong(at)))
                .count();
    }
}
