package io.pagewire.net.udp;

import io.netty.channel.unix.Socket;
import io.pagewire.net.GroupPort;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.BufferUtil;

/** A group's filter as a classic BPF program, which Linux runs on each datagram before it queues it. */
final class KernelFilter {
    private static final int SOL_SOCKET = 1;
    private static final int SO_ATTACH_FILTER = 26;

    private static final int LOAD_WORD = 0x20;
    private static final int LOAD_BYTE = 0x30;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_ANY_BIT = 0x45;
    private static final int KEEP_BYTES = 0x06;

    private static final int INSTRUCTIONS = 8;
    private static final int INSTRUCTION_BYTES = 8;

    /** The program sees the UDP header first. */
    private static final int PAYLOAD_OFFSET = 8;

    private KernelFilter() {}

    static void attach(Socket socket, GroupPort.Filter filter) throws IOException {
        ByteBuffer program = nativeBuffer(INSTRUCTIONS * INSTRUCTION_BYTES);
        for (int half = 0; half < 2; half++) {
            put(program, LOAD_WORD, PAYLOAD_OFFSET + filter.tokenOffset() + half * Integer.BYTES);
            // Words are loaded as big-endian.
            put(program, IF_EQUAL, Integer.reverseBytes((int) (filter.token() >>> (half * Integer.SIZE))));
        }
        put(program, LOAD_BYTE, PAYLOAD_OFFSET + filter.byteOffset());
        put(program, IF_ANY_BIT, filter.bitMask());
        put(program, KEEP_BYTES, Integer.MAX_VALUE);
        put(program, KEEP_BYTES, 0);
        // A struct sock_fprog: the length, padding, and a pointer.
        ByteBuffer description = nativeBuffer(2 * Long.BYTES)
                .putShort(0, (short) INSTRUCTIONS)
                .putLong(Long.BYTES, BufferUtil.address(program));
        socket.setRawOpt(SOL_SOCKET, SO_ATTACH_FILTER, description);
        Reference.reachabilityFence(program);
    }

    /** A test that fails jumps to the last instruction. */
    private static void put(ByteBuffer program, int code, int operand) {
        boolean isTest = code == IF_EQUAL || code == IF_ANY_BIT;
        int skipped = isTest ? program.remaining() / INSTRUCTION_BYTES - 2 : 0;
        program.putShort((short) code).put((byte) 0).put((byte) skipped).putInt(operand);
    }

    private static ByteBuffer nativeBuffer(int capacity) {
        return ByteBuffer.allocateDirect(capacity).order(ByteOrder.nativeOrder());
    }
}
