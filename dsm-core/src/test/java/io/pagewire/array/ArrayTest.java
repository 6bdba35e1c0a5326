package io.pagewire.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.DsmException;
import io.pagewire.LongSpan;
import io.pagewire.Placement;
import io.pagewire.SharedByteArray;
import io.pagewire.SharedLongArray;
import io.pagewire.Span;
import io.pagewire.model.AnyArray;
import io.pagewire.sim.SimCluster;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArrayTest {
    @ParameterizedTest
    @EnumSource(AnyArray.Type.class)
    void elementsCopiesAndSpansSeeTheSameValuesOnEveryNode(AnyArray.Type type) {
        int length = 3 * type.perPage() + 5;
        long[] values = LongStream.range(0, length)
                .map(i -> type.fit(i * 0x9e3779b97f4a7c15L))
                .toArray();
        SimCluster.of(2).run(node -> {
            AnyArray array = AnyArray.open(node.dsm(), type, "a", length);
            assertThat(array.getAll(0, length)).containsOnly(0);
            node.dsm().barrier();
            node.step(1, () -> array.setAll(0, values));
            assertThat(array.get(length - 1)).isEqualTo(values[length - 1]);
            assertThat(array.getAll(0, length)).isEqualTo(values);
            try (Span span = array.span(7, length - 7, false)) {
                for (int i = 0; i < span.length(); i++) {
                    assertThat(array.get(span, i)).isEqualTo(values[i + 7]);
                }
            }
        });
    }

    @ParameterizedTest
    @EnumSource(AnyArray.Type.class)
    void badIndexesThrow(AnyArray.Type type) {
        SimCluster.of(1).run(node -> {
            AnyArray array = AnyArray.open(node.dsm(), type, "a", 10);
            Span span = array.span(2, 3, true);
            List<ThrowingCallable> calls = List.of(
                    () -> array.get(-1),
                    () -> array.get(10),
                    () -> array.set(1L << 61, 1),
                    () -> array.getAll(8, 3),
                    () -> array.setAll(Long.MAX_VALUE, new long[2]),
                    () -> array.span(0, -1, false),
                    () -> array.span(9, 2, true),
                    () -> array.get(span, 3),
                    () -> array.set(span, -1, 0));
            calls.forEach(call -> assertThatThrownBy(call).isInstanceOf(IndexOutOfBoundsException.class));
        });
    }

    @Test
    void aCopyChecksTheJavaArrayToo() {
        SimCluster.of(1).run(node -> {
            SharedLongArray array = node.dsm().longArray("a", 10);
            assertThatThrownBy(() -> array.get(0, new long[4], 2, 3)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> array.set(0, new long[4], -1, 1)).isInstanceOf(IndexOutOfBoundsException.class);
        });
    }

    @Test
    void emptyArraysAndRangesAreFine() {
        SimCluster.of(2).run(node -> {
            assertThat(node.dsm().longArray("none", 0).write(0, 0).length()).isZero();
            assertThat(node.dsm().longArray("page", 512).read(512, 0).length()).isZero();
            node.dsm().barrier();
        });
    }

    @Test
    void aSpanReachesBeyondTwoGibibytes() {
        int length = (1 << 28) + 5;
        SimCluster.of(1).run(node -> {
            SharedLongArray array = node.dsm().longArray("long", length);
            try (LongSpan span = array.write(0, length)) {
                span.set(length - 1, 7);
                assertThatThrownBy(() -> span.get(length)).isInstanceOf(IndexOutOfBoundsException.class);
            }
            assertThat(array.get(length - 1)).isEqualTo(7);
            array.free();
        });
    }

    @Test
    void spansAndArraysRefuseUseAfterClose() {
        SimCluster.of(1).run(node -> {
            SharedLongArray array = node.dsm().longArray("a", 10);
            LongSpan closed = array.write(0, 10);
            LongSpan open = array.read(0, 10);
            closed.close();
            closed.close();
            assertThatThrownBy(() -> closed.get(0))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
            assertThatThrownBy(() -> open.set(0, 1))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("reading");
            node.dsm().close();
            assertThatThrownBy(() -> open.get(0)).isInstanceOf(IllegalStateException.class);
            assertThatThrownBy(() -> array.set(0, 1))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
        });
    }

    @Test
    void anotherTypeOrLengthIsNamed() {
        SimCluster.of(2).run(node -> {
            node.step(0, () -> node.dsm().doubleArray("grid", 100));
            assertThatThrownBy(() -> node.dsm().longArray("grid", 100))
                    .isInstanceOf(DsmException.class)
                    .hasMessageStartingWith(
                            "rank %d opened the array \"grid\" as long[100], but rank 0 made it double[100]",
                            node.rank());
            assertThatThrownBy(() -> node.dsm().doubleArray("grid", 101)).hasMessageContaining("double[101]");
            assertThat(node.dsm().doubleArray("grid", 100).length()).isEqualTo(100);
        });
    }

    @Test
    void absurdLengthsAndNamesAreRefused() {
        SimCluster.of(1).run(node -> {
            List<ThrowingCallable> calls = List.of(
                    () -> node.dsm().longArray("a", -1),
                    () -> node.dsm().longArray("a", 1L << 61),
                    () -> node.dsm().longArray("x".repeat(1025), 1),
                    () -> node.dsm().longArray("half \ud83d", 1));
            calls.forEach(call -> assertThatThrownBy(call).isInstanceOf(IllegalArgumentException.class));
        });
    }

    @Test
    void fiveGibibytesCostOnlyThePagesTouched() {
        long length = 5L << 30;
        SimCluster.of(2).run(node -> {
            SharedByteArray array = node.dsm().byteArray("huge", length);
            long[] places = {0, (1L << 31) + 1, (1L << 32) + 2, length - 1};
            node.step(0, () -> LongStream.of(places).forEach(index -> array.set(index, (byte) (index % 7 + 1))));
            for (long index : places) assertThat(array.get(index)).isEqualTo((byte) (index % 7 + 1));
            assertThat(node.dsm().stats().residentBytes()).isEqualTo(4 * 4096);
        });
    }

    @ParameterizedTest
    @EnumSource(AnyArray.Type.class)
    void fillSetsItsRangeAndNothingElse(AnyArray.Type type) {
        long value = type.fit(0x8123456789abcdefL);
        SimCluster.of(2).run(node -> {
            AnyArray array = AnyArray.open(node.dsm(), type, "a", 300_000);
            node.step(0, () -> array.fill(3, 299_990, value));
            assertThat(array.getAll(0, 5)).containsExactly(0, 0, 0, value, value);
            assertThat(array.getAll(262_100, 100)).containsOnly(value);
            assertThat(array.getAll(299_991, 4)).containsExactly(value, value, 0, 0);
        });
    }

    @Test
    void anArrayCanBeOpenedWithoutItsLengthBeforeOrAfterItIsMade() {
        SimCluster.of(3).run(node -> {
            node.at(100L * node.rank());
            SharedLongArray array = node.rank() == 1
                    ? node.dsm().longArray("a", 77)
                    : node.dsm().longArray("a");
            assertThat(array.length()).isEqualTo(77);
            assertThatThrownBy(() -> node.dsm().intArray("a"))
                    .hasMessageContaining("as int[], but rank 1 made it long[77]");
            assertThatThrownBy(() -> node.dsm().intArray("typo"))
                    .hasMessageContaining("no node made it within 10000 ms");
        });
    }

    @Test
    void placementsPutThePagesWhereTheySay() {
        Map<Placement, List<Long>> pagesOfRanks = Map.of(
                Placement.BLOCK,
                List.of(3L, 1L, 0L),
                Placement.CYCLIC,
                List.of(2L, 1L, 1L),
                Placement.node(2),
                List.of(0L, 0L, 4L));
        pagesOfRanks.forEach((placement, pages) -> SimCluster.of(4).run(node -> {
            SharedLongArray array = node.dsm().longArray("a", 12 * 512, placement);
            node.step(3, () -> LongStream.of(0, 1, 2, 4).forEach(page -> array.fill(page * 512, 512, 1)));
            if (node.rank() < 3) {
                assertThat(node.dsm().stats().residentBytes() / 4096).isEqualTo(pages.get(node.rank()));
            }
            assertThatThrownBy(() -> node.dsm().longArray("a", 12 * 512, Placement.FIRST_WRITER))
                    .hasMessageEndingWith("placed by " + placement);
            assertThatThrownBy(() -> node.dsm().longArray("b", 1, Placement.node(4)))
                    .isInstanceOf(IllegalArgumentException.class);
        }));
    }

    @Test
    void anArrayCanBeLargerThanTheMachine() {
        SimCluster.of(2).run(node -> {
            SharedLongArray array = node.dsm().longArray("vast", 1L << 34);
            node.step(0, () -> array.set(array.length() - 1, 3));
            assertThat(array.get(array.length() - 1)).isEqualTo(3);
        });
    }
}
