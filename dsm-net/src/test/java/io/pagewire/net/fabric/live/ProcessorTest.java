package io.pagewire.net.fabric.live;

import static io.pagewire.net.Peer.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.fabric.live.Frame.Kind;
import io.pagewire.net.fabric.live.Terms.Overhead;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests move the clock themselves. */
class ProcessorTest {
    private static final long OVERHEAD_NS = 100_000;
    private static final long INTERRUPT_NS = 170_000;

    private final List<Long> answersNs = new ArrayList<>();
    private Processor processor = processor(1);
    private long nowNs;
    private boolean answers;

    private Processor processor(int processors) {
        Overhead overhead = new Overhead(OVERHEAD_NS, 0);
        Terms terms = new Terms("test", 1, 1, 1000, 1000, false, processors, overhead, overhead, INTERRUPT_NS);
        return new Processor(terms, 0, (kind, from, buffer, offset, length) -> onReceived(), 0);
    }

    private void onReceived() {
        if (answers) answersNs.add(processor.send(1, nowNs));
    }

    private void offer(long arrivalNs) {
        Frame frame = Frame.forSending(new Bench().routerHost.port());
        frame.begin(Kind.UNICAST, 0, 0, 0).times(arrivalNs, 0, 0);
        UnsafeBuffer bytes = new UnsafeBuffer(new byte[Frame.HEADER_BYTES + 1]);
        bytes.putBytes(0, frame.bytes(), 0, Frame.HEADER_BYTES);
        bytes.putShort(0, (short) bytes.capacity());
        assertThat(frame.wrap(bytes, 0, bytes.capacity()) && processor.offer(frame))
                .isTrue();
    }

    private void receiveAll() {
        while (processor.hasArrivals()) {
            nowNs += Math.max(0, processor.delayNs(nowNs));
            assertThat(processor.delayNs(nowNs)).isNotPositive();
            processor.receive(nowNs);
            processor.onHandled(nowNs);
        }
    }

    @Test
    void aSendHidesNoLatenessOfTheFramesThatWereDueBeforeIt() {
        nowNs = 6 * MS;
        processor.send(1, nowNs);
        offer(MS);
        offer(MS);
        receiveAll();

        // Each is late from its turn to the send. The turn of the second follows two overheads.
        assertThat(processor.lateness().lateNs()).isEqualTo(10 * MS - 2 * OVERHEAD_NS);
        assertThat(processor.lateness().isKept()).isFalse();
    }

    @Test
    void waitingForAnEarlierSendIsNoLateness() {
        nowNs = MS;
        processor.send(1, nowNs);
        offer(MS + 1);
        receiveAll();

        assertThat(nowNs).isEqualTo(MS + 2 * OVERHEAD_NS);
        assertThat(processor.lateness()).isEqualTo(new Lateness(1, 0, 0, 0));
    }

    @Test
    void answersBeforeItReadsWhatCameMeanwhile() {
        answers = true;
        offer(MS);
        offer(MS + 1);
        receiveAll();

        assertThat(answersNs).containsExactly(MS + 2 * OVERHEAD_NS, MS + 4 * OVERHEAD_NS);
    }

    @ParameterizedTest(name = "{0} processors, {1} waiting, {2} computing")
    @CsvSource({"1, 1, 0, false", "1, 0, 1, true", "1, 1, 1, true", "2, 1, 1, false", "2, 0, 1, true"})
    void aWaiterPollsOnlyIfItHasAProcessor(int processors, int waiting, int computing, boolean isInterrupted) {
        processor = processor(processors);
        processor.setThreads(waiting, computing);
        offer(MS);
        receiveAll();

        assertThat(nowNs).isEqualTo(MS + OVERHEAD_NS + (isInterrupted ? INTERRUPT_NS : 0));
    }
}
