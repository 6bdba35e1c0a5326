package io.pagewire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DsmConfigTest {
    @Test
    void noSettingsOrBlankOnesMakeAClusterOfOne() {
        DsmConfig config = DsmConfig.from(Map.of("DSM_RANK", " ", "DSM_OTHER", "x"), new Properties())
                .build();
        assertThat(config.nodes()).isEqualTo(1);
        assertThat(config.rank()).hasValue(0);
    }

    @Test
    void propertiesOverrideVariablesAndTheBuilderOverridesBoth() {
        Properties properties = new Properties();
        properties.setProperty("dsm.failure.timeout", "1.5s");
        properties.setProperty("dsm.nodes", "3");
        Map<String, String> variables =
                Map.of("DSM_FAILURE_TIMEOUT", "9s", "DSM_COORDINATOR", " [::1]:7400\r", "DSM_IO", "Nio");
        DsmConfig config = DsmConfig.from(variables, properties).nodes(4).build();
        assertThat(config.nodes()).isEqualTo(4);
        assertThat(config.rank()).isEmpty();
        assertThat(config.failureTimeout()).isEqualTo(Duration.ofMillis(1500));
        assertThat(config.coordinator().orElseThrow().getPort()).isEqualTo(7400);
        assertThat(config.io()).isEqualTo(DsmConfig.Io.NIO);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DSM_RANK=1                                  | DSM_RANK is set, but DSM_NODES is not
            DSM_COORDINATOR=a:1                         | DSM_COORDINATOR is set, but DSM_NODES is not
            DSM_NODES=2                                 | DSM_COORDINATOR is not set
            DSM_NODES=2 DSM_RANK=2 DSM_COORDINATOR=a:1  | the ranks of 2 nodes end at 1
            DSM_NODES=four                              | DSM_NODES is "four", but must be a number from 1 to 4096
            DSM_NODES=0                                 | DSM_NODES is "0"
            DSM_NODES=2 DSM_COORDINATOR=localhost       | must be a host and port
            DSM_NODES=2 DSM_COORDINATOR=localhost:70000 | must be a host and port
            DSM_FAILURE_TIMEOUT=5                       | must be a time with its unit
            DSM_JOIN_TIMEOUT=0s                         | must be a time with its unit
            DSM_MEMORY=256                              | must be a size of at least 1m
            DSM_DISABLE=push,magic                      | must be a list out of migration
            DSM_IO=uring                                | must be auto, epoll or nio
            """)
    void wrongOrPartialSettingsAreNamed(String settings, String message) {
        Map<String, String> variables = Arrays.stream(settings.split(" "))
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        assertThatThrownBy(() -> DsmConfig.from(variables, new Properties()).build())
                .isInstanceOf(DsmException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"256m,268435456", "256 MiB,268435456", "1.5G,1610612736", "2048kb,2097152", "1048576,1048576"})
    void sizesAreReadAsPeopleTypeThem(String text, long bytes) {
        assertThat(DsmConfig.from(Map.of("DSM_MEMORY", text), new Properties())
                        .build()
                        .memoryBytes())
                .hasValue(bytes);
    }

    @Test
    void adaptationsAreOnUnlessNamed() {
        DsmConfig config = DsmConfig.from(Map.of("DSM_DISABLE", "Push, fetch-ahead"), new Properties())
                .build();
        assertThat(Arrays.stream(Adaptation.values()).filter(each -> !config.isEnabled(each)))
                .containsExactly(Adaptation.PUSH, Adaptation.FETCH_AHEAD);
    }

    @ParameterizedTest
    @CsvSource({"my_job_node_1:7400, my_job_node_1", "[::1]:7400, ::1", "10.0.0.1:7400, 10.0.0.1", "a.b-c.:7400, a.b-c."
    })
    void hostsAreNamesOrAddresses(String text, String host) {
        assertThat(DsmConfig.builder().nodes(2).coordinator(text).build().coordinator())
                .hasValue(InetSocketAddress.createUnresolved(host, 7400));
    }

    @ParameterizedTest
    @CsvSource({"::1:7400", ":7400", "head", "head:0", "head:65536", "udp://head:7400", "[head]:7400", "a b:7400"})
    void aCoordinatorNeedsAHostAndAPort(String text) {
        assertThatThrownBy(() -> DsmConfig.builder().nodes(2).coordinator(text).build())
                .hasMessageContaining("must be a host and port");
    }

    @Test
    void anAddressOffLoopbackIsRefusedBeforeAnythingIsSent() {
        DsmConfig config =
                DsmConfig.builder().nodes(2).rank(0).coordinator("0.0.0.0:7400").build();
        assertThatThrownBy(() -> Dsm.join(config)).hasMessageContainingAll("dsm secret", "DSM_SECRET_FILE");
    }
}
