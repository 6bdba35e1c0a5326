package io.pagewire.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.DsmConfig;
import java.util.List;
import org.junit.jupiter.api.Test;

class SuiteTest {
    private final Suite suite = new Suite();

    @Test
    void aCaseBringsItsBaseline() {
        assertThat(suite.select(List.of("stencil-256-span")))
                .extracting(Case::name)
                .containsExactly("stencil-256-array", "stencil-256-span");
    }

    @Test
    void aWordPicksWholePartsOfNames() {
        assertThat(suite.select(List.of("alloc")))
                .extracting(Case::name)
                .containsExactly("alloc-barrier", "alloc-fetch", "alloc-diff");
        assertThatThrownBy(() -> suite.select(List.of("allo"))).hasMessageContaining("no case matches \"allo\"");
    }

    @Test
    void aVariantAddsItsSettingsAndIsComparedWithTheOriginal() {
        Case named = suite.named("barrier-2").variant("named", settings -> settings.job("named"));
        Case nio = named.variant("nio", settings -> settings.io(DsmConfig.Io.NIO));

        DsmConfig config = nio.settings().apply(DsmConfig.builder()).build();
        assertThat(config.job()).isEqualTo("named");
        assertThat(config.io()).isEqualTo(DsmConfig.Io.NIO);
        assertThat(nio.baseline()).isSameAs(named);
    }
}
