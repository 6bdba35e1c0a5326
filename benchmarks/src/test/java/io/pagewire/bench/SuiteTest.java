package io.pagewire.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.Adaptation;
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
                .containsExactly("alloc-barrier", "alloc-fetch", "alloc-push", "alloc-diff");
        assertThatThrownBy(() -> suite.select(List.of("allo"))).hasMessageContaining("no case matches \"allo\"");
    }

    @Test
    void aPatternThatDefeatsAnAdaptationIsComparedWithHavingItOff() {
        Case on = suite.named("defeat-push");
        Case off = suite.named("defeat-push-off");

        assertThat(on.baseline()).isSameAs(off);
        assertThat(on.settings().apply(DsmConfig.builder()).build().isEnabled(Adaptation.PUSH))
                .isTrue();
        assertThat(off.settings().apply(DsmConfig.builder()).build().isEnabled(Adaptation.PUSH))
                .isFalse();
    }
}
