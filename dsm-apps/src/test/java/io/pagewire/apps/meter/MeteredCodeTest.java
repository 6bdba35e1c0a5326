package io.pagewire.apps.meter;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.apps.program.ProgramLoader;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

class MeteredCodeTest {
    private static long cycles(Class<? extends IntConsumer> type, int argument) throws ReflectiveOperationException {
        ClassLoader parent = type.getClassLoader();
        MeteredCode code = new MeteredCode(
                parent,
                name -> name.equals(type.getName()) ? ProgramLoader.classFile(parent, name) : Optional.empty(),
                EnumSet.allOf(MeteredCode.Extra.class));
        IntConsumer work = (IntConsumer)
                code.newLoader().loadClass(type.getName()).getConstructor().newInstance();
        long before = Meter.cycles;
        work.accept(argument);
        return Meter.cycles - before;
    }

    @Test
    void countsEachTurnOfALoopAtTheTablesPrices() throws ReflectiveOperationException {
        // The test and the step, a conversion, a root, a product, a sum, and a load and a store of a field.
        assertThat(cycles(Loop.class, 1000) - cycles(Loop.class, 0)).isEqualTo(1000 * (2 + 2 + 40 + 4 + 2 + 2));
    }

    @Test
    void countsTheJdksWorkOnArraysByTheirLength() throws ReflectiveOperationException {
        // Making, filling half, cloning and copying 8-byte elements; and sorting, at 11 steps a key.
        assertThat(cycles(Bulk.class, 1024) - cycles(Bulk.class, 0)).isEqualTo(1024 * (4 + 2 + 4 + 4 + 110));
    }

    /** Arithmetic alone. */
    public static final class Loop implements IntConsumer {
        double sum;

        @Override
        public void accept(int count) {
            for (int i = 0; i < count; i++) sum += 0.5 * Math.sqrt(i);
        }
    }

    /** Work that only the JDK does. */
    public static final class Bulk implements IntConsumer {
        @Override
        public void accept(int count) {
            long[] values = new long[count];
            Arrays.fill(values, 0, count / 2, 7);
            System.arraycopy(values.clone(), 0, values, 0, count);
            Arrays.sort(values);
        }
    }
}
