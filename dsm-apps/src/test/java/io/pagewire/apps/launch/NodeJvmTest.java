package io.pagewire.apps.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodeJvmTest {
    private static final String SERIAL = "-XX:+UseSerialGC";

    @Test
    void choosesACollectorOnlyIfTheUserHasNot() {
        assertThat(NodeJvm.command(List.of("-Xmx1g"), Map.of()))
                .contains(SERIAL)
                .endsWith("-Xmx1g");
        assertThat(NodeJvm.command(List.of("-XX:+UseG1GC"), Map.of())).doesNotContain(SERIAL);
        assertThat(NodeJvm.command(List.of(), Map.of("JAVA_TOOL_OPTIONS", "-ea -XX:+UseZGC")))
                .doesNotContain(SERIAL);
    }
}
