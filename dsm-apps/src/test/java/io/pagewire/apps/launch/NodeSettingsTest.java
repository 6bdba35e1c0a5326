package io.pagewire.apps.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class NodeSettingsTest {
    @Test
    void nodesOnThisMachineInheritNoBinding() {
        Map<String, String> variables = new HashMap<>(Map.of("DSM_BIND", ":7401", "DSM_IO", "nio"));
        new NodeSettings(2, "127.0.0.1:20000", "job").place(1, variables);
        assertThat(variables).doesNotContainKey("DSM_BIND").containsEntry("DSM_IO", "nio");

        Properties properties = new Properties();
        properties.setProperty("dsm.bind", ":7401");
        properties.setProperty("dsm.io", "nio");
        assertThat(NodeSettings.inherited(properties)).containsExactly("-Ddsm.io=nio");
    }
}
