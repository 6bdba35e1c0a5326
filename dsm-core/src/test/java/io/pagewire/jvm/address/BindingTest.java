package io.pagewire.jvm.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only chooses addresses. Nothing is bound, and no name server is asked. */
class BindingTest {
    @ParameterizedTest
    @CsvSource({
        "localhost:7400, 0,       , 127.0.0.1, 7400",
        "localhost:7400, 1,       , 127.0.0.1, 0",
        "127.0.1.1:7400, 0,       , 127.0.1.1, 7400",
        "[::1]:7400,     1,       , ::1,       0",
        "localhost:7400, 1, :7401 , 127.0.0.1, 7401",
        "localhost:7400, 0, 127.0.0.1:7401, 127.0.0.1, 7401"
    })
    void loopbackStaysOnLoopbackEvenWithASecret(
            String coordinator, int rank, @Nullable String bind, String host, int port) {
        assertThat(choose(coordinator, rank, bind)).isEqualTo(new InetSocketAddress(host, port));
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:7400,  0.0.0.0,      keeps the job on loopback",
        "localhost:7400,  198.51.100.9, not an address of this host",
        "localhost:7400,  [::1],        one is IPv4 and the other IPv6",
        "localhost:7400,  [fe80::1],    link-local",
        "[fe80::1]:7400,  ,             link-local",
        "[fe80::1%eth7]:7400, ,         link-local",
        "239.1.2.3:7400,  ,             a multicast address",
        "0.0.0.0:7400,    ,             no address to send to"
    })
    void whatCannotWorkIsRefusedAtOnce(String coordinator, @Nullable String bind, String reason) {
        assertThatThrownBy(() -> choose(coordinator, 1, bind))
                .isInstanceOf(DsmException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({"2, 500", "128, 2000", "4096, 7500"})
    void largeJobsLookNamesUpLessOften(int nodes, long periodMs) {
        assertThat(Locator.retryMs(
                        DsmConfig.builder().nodes(nodes).coordinator("a:1").build()))
                .isEqualTo(periodMs);
    }

    private static InetSocketAddress choose(String coordinator, int rank, @Nullable String bind) {
        DsmConfig.Builder settings =
                DsmConfig.builder().nodes(2).rank(rank).coordinator(coordinator).secret("only for this test");
        DsmConfig config = (bind == null ? settings : settings.bind(bind)).build();
        try (Locator locator = Locator.ofCoordinator(config)) {
            return Binding.choose(config, locator);
        }
    }
}
