package io.pagewire.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedDoubleArray;
import io.pagewire.model.AnyArray;
import io.pagewire.sim.SimCluster;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AtomicTest {
    @Test
    void everyMethodOfAtomicLongGivesTheSameAnswers() {
        SimCluster.of(1).run(node -> {
            SharedAtomicLong shared = node.dsm().atomicLong("a");
            AtomicLong plain = new AtomicLong();
            for (Method method : AtomicLong.class.getMethods()) {
                if (method.getDeclaringClass() != AtomicLong.class || method.isAnnotationPresent(Deprecated.class)) {
                    continue;
                }
                Method ours = method.getName().equals("toString")
                        ? Object.class.getMethod("toString")
                        : SharedAtomicLong.class.getMethod(method.getName(), method.getParameterTypes());
                for (long first : new long[] {plain.get(), 77}) {
                    long[] next = {first};
                    Object[] arguments = Arrays.stream(method.getParameterTypes())
                            .map(type -> type == long.class
                                    ? (Object) next[0]++
                                    : type == LongUnaryOperator.class
                                            ? (LongUnaryOperator) v -> 3 * v + 1
                                            : (LongBinaryOperator) (a, b) -> a - 2 * b)
                            .toArray();
                    assertThat(ours.invoke(shared, arguments))
                            .as(method.getName())
                            .isEqualTo(method.invoke(plain, arguments));
                    assertThat(shared.get()).as(method.getName()).isEqualTo(plain.get());
                }
            }
        });
    }

    @Test
    void waitingForAChangeSendsNothingMeanwhile() {
        SimCluster.of(3).run(node -> {
            SharedAtomicLong phase = node.dsm().atomicLong("phase");
            assertThat(phase.awaitChange(0, 50, TimeUnit.MILLISECONDS)).isZero();
            node.at(100);
            node.on(0, () -> node.at(5000));
            node.on(0, () -> phase.set(9));
            assertThat(node.cost(() -> assertThat(phase.awaitChange(0)).isEqualTo(9))
                            .messages())
                    .isLessThan(12);
        });
    }

    @ParameterizedTest
    @EnumSource(AnyArray.Type.class)
    void exactlyOneNodeWinsEachCompareAndSet(AnyArray.Type type) {
        int[] wins = new int[20];
        SimCluster.of(3).run(node -> {
            AnyArray array = AnyArray.open(node.dsm(), type, "a", 20);
            for (int i = 0; i < 20; i++) {
                if (array.compareAndSet(i, 0, type.fit(-2))) wins[i]++;
            }
            node.dsm().barrier();
            node.step(
                    1, () -> assertThat(array.compareAndSet(3, type.fit(-2), 5)).isTrue());
            assertThat(array.getAndAdd(3, 0)).isEqualTo(5);
        });
        assertThat(wins).containsOnly(1);
    }

    @Test
    void noAddToAnElementIsLost() {
        SimCluster.of(3).run(node -> {
            SharedDoubleArray sums = node.dsm().doubleArray("sums", 2000);
            node.dsm().parallel(2, worker -> {
                for (int i = 0; i < 40; i++) sums.getAndAdd(i % 4 * 500L, 0.25);
            });
            for (int i = 0; i < 4; i++) assertThat(sums.get(i * 500L)).isEqualTo(15.0);
        });
    }

    @Test
    void aNodeThatClosesInTheMiddleOfAnUpdateLeavesTheAtomicUsable() {
        SimCluster.of(2).run(node -> {
            SharedAtomicLong atomic = node.dsm().atomicLong("a");
            node.on(
                    0,
                    () -> assertThatThrownBy(() -> atomic.updateAndGet(value -> {
                                node.dsm().close();
                                return 5;
                            }))
                            .isInstanceOf(IllegalStateException.class));
            node.on(1, () -> node.at(100));
            node.on(1, () -> assertThat(atomic.incrementAndGet()).isOne());
        });
    }
}
