package io.pagewire;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives {@link DsmConfig} the environment that Kubernetes would make of the manifest. No cluster takes part. */
class KubernetesManifestTest {
    private static final Pattern VARIABLE = Pattern.compile("- name: (DSM_\\w+)\\s+value: \"?([^\"\\s]+)");

    private final String manifest;

    KubernetesManifestTest() throws IOException {
        manifest = Files.readString(Path.of("../docker/kubernetes.yaml"));
    }

    @Test
    void everyPodFindsItsPlaceAndTheSecret(@TempDir Path root) throws IOException {
        Map<String, String> variables = new HashMap<>();
        VARIABLE.matcher(manifest).results().forEach(found -> variables.put(found.group(1), found.group(2)));
        String key = first("--from-file=(\\w+)=");
        assertThat(variables).containsEntry("DSM_SECRET_FILE", first("name: secret\\s+mountPath: (\\S+)") + "/" + key);
        variables.put(
                "DSM_SECRET_FILE",
                Files.writeString(root.resolve(key), "a secret for a test\n").toString());
        String rankZero = nameOf("Job") + "-0." + nameOf("Service");
        int pods = Integer.parseInt(first("completions: (\\d+)"));

        assertThat(pods).isGreaterThan(1);
        for (int index = 0; index < pods; index++) {
            variables.put("JOB_COMPLETION_INDEX", Integer.toString(index));
            DsmConfig config = DsmConfig.from(variables, new Properties()).build();
            assertThat(config.launcher()).isEqualTo(DsmConfig.Launcher.KUBERNETES);
            assertThat(config.rank()).hasValue(index);
            assertThat(config.nodes()).isEqualTo(pods);
            assertThat(config.coordinator().orElseThrow().getHostString()).isEqualTo(rankZero);
            assertThat(config.hasSecret()).isTrue();
        }
    }

    @Test
    void itsPartsNameEachOther() {
        assertThat(first("subdomain: (\\S+)")).isEqualTo(nameOf("Service"));
        assertThat(first("job-name: (\\S+)")).isEqualTo(nameOf("Job"));
        assertThat(first("secretName: (\\S+)")).isEqualTo(first("create secret generic (\\S+)"));
        assertThat(first("parallelism: (\\d+)")).isEqualTo(first("completions: (\\d+)"));
        assertThat(manifest.lines().map(String::strip))
                .containsAll(List.of("completionMode: Indexed", "clusterIP: None", "publishNotReadyAddresses: true"));
    }

    private String nameOf(String kind) {
        return first("kind: " + kind + "\\s+metadata:\\s+name: (\\S+)");
    }

    private String first(String pattern) {
        return Pattern.compile(pattern)
                .matcher(manifest)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }
}
