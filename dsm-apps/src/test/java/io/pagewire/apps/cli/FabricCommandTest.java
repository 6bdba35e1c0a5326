package io.pagewire.apps.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.kernel.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class FabricCommandTest {
    @TempDir
    Path folder;

    private static String fabric(String line, Path... files) throws Throwable {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream before = System.out;
        System.setOut(new PrintStream(out, true, UTF_8));
        try {
            Main.execute(Stream.concat(
                            Stream.of(("fabric " + line).split(" ")),
                            Stream.of(files).map(Path::toString))
                    .toList());
        } finally {
            System.setOut(before);
        }
        return out.toString(UTF_8);
    }

    private static Document parse(Path svg) throws Exception {
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(svg.toFile());
    }

    @Test
    void aListedProfileCanBeCopiedAndDescribed() throws Throwable {
        assertThat(fabric("list")).contains("origin2000", "ethernet-100g", "wan");
        Path copy = Files.writeString(folder.resolve("mine.profile"), fabric("show flash"));

        assertThat(fabric("describe -n 1024", copy))
                .contains("32x32 mesh", "scaled up from 64", "62 hops", "21.31 hops", "32 links")
                .containsPattern("deadlock +free");
    }

    @Test
    void describesAndDrawsANetworkThatCanDeadlock() throws Throwable {
        Path svg = folder.resolve("torus.svg");

        assertThat(fabric("describe --topology torus --k 4 --n 2 --vcs 1 --svg", svg))
                .contains("0->1 vc0, 1->2 vc0, 2->3 vc0, 3->0 vc0");
        assertThat(parse(svg).getElementsByTagName("circle").getLength()).isEqualTo(16);
        assertThat(parse(svg).getElementsByTagName("path").getLength()).isEqualTo(32 + 4);
    }

    @Test
    void namesInAGraphStayText() throws Throwable {
        Path graph = Files.writeString(folder.resolve("net.txt"), "<b> a&b\n");
        Path svg = folder.resolve("net.svg");

        fabric("describe --graph", graph, Path.of("--svg"), svg);

        assertThat(parse(svg).getDocumentElement().getTextContent()).contains("<b>", "a&b");
    }

    @Test
    void sweepsToCsvAndAPlot() throws Throwable {
        Path svg = folder.resolve("curve.svg");

        List<String> lines = fabric(
                        "sweep --topology mesh --k 2 --n 1 --routing dimension-order --traffic bit-complement"
                                + " --packet-flits 1 --vcs 4 --flits-per-vc 8 --vc-reuse tail-sent --loads 0.001,0.002"
                                + " --csv --plot",
                        svg)
                .lines()
                .toList();

        assertThat(lines)
                .containsExactly("offered_load,accepted_load,mean_latency", "0.001,0.0010,12.00", "0.002,0.0020,12.00");
        assertThat(parse(svg).getElementsByTagName("circle").getLength()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            describe flash --topology hypercube                 | 6 hops, through 7 routers
            describe flash --vcs 1                              | refused: override: vcs = 1 must be even
            describe t3d --vcs 2                                | theirs; deadlock possible
            describe treadmarks-atm -n 64                       | 32 links, 150.0 MB/s, limited by router-bandwidth
            describe treadmarks-atm                             | 4 links, 50.0 MB/s
            describe --k 4 --set router-bandwidth=1GB/s         | 4 links, 4,000.0 MB/s
            describe --topology tree --k 4 --n 2 --set router-bandwidth=1.5GB/s | 2 links, 1,500.0 MB/s
            sweep -n 2 --loads 0.1                              | latency, in cycles
            sweep -n 2 --loads 0.1 --set link-bandwidth=2GB/s   | latency, in ns
            sweep flash -n 2 --vcs 1 --loads 0.1                | latency, in ns
            sweep flash -n 2 --replies --loads 0.1              | round trip, in ns
            sweep --traffic transpose --loads 0.16              | Load 0.16 overloads the flows from
            sweep --topology bus -n 2 --loads 0.47              | Load 0.47 is beyond saturation
            """)
    void saysWhatItMeasured(String line, String words) throws Throwable {
        assertThat(fabric(line)).contains(words);
    }

    @Test
    void aComparisonFailsOnAFigureOutOfTolerance() throws Throwable {
        Files.writeString(folder.resolve("configurations.csv"), """
                config,topology,k,n,routing,traffic,packet_flits,vcs,flits_per_vc,vc_reuse,saturation_load
                pair,mesh,2,1,dimension-order,bit-complement,1,4,8,tail-sent,1
                """);
        Files.writeString(folder.resolve("results.csv"), "config,offered_load,mean_latency\npair,0.1,12\n");
        assertThat(fabric("compare", folder)).contains("yes").doesNotContain("NO");

        Files.writeString(folder.resolve("results.csv"), "config,offered_load,mean_latency\npair,0.1,12.5\n");
        assertThatThrownBy(() -> fabric("compare", folder)).isInstanceOf(ExitException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            show nothing                             | neither a file nor a built-in profile
            describe flash --fabric cm5              | the profile is given twice
            describe -n 0                            | 1 to 4096 nodes, not 0
            describe --set vcs=many                  | vcs must be a whole number
            describe --svg no/such/folder.svg        | no such folder
            sweep --topology torus --vcs 1           | can deadlock
            sweep --loads 1.5                        | a load must be from 0.0001 to 1
            sweep --loads NaN                        | a load must be
            sweep --packet-flits 0                   | --packet-flits is 0
            sweep --packet-flits 65536               | --packet-flits is 65536
            sweep flash --vcs 1 --replies            | vcs = 1 must be even
            describe --topology ring --n 8           | n = 8 means nothing to a ring without k
            sweep --traffic tornado                  | traffic must be one of uniform
            sweep --k 3 --traffic bit-reversal       | a power of two, not 9
            compare nowhere                          | there is no such file
            """)
    void refusesBadInput(String line, String message) {
        assertThatThrownBy(() -> fabric(line))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
