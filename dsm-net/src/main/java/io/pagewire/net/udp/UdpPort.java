package io.pagewire.net.udp;

import io.netty.channel.unix.Errors;
import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import io.pagewire.net.drive.Driver;
import io.pagewire.net.secure.Secret;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A bound socket with its buffers. Where the kernel can, one system call carries a run of small datagrams. */
final class UdpPort implements DatagramPort {
    /** Holds any datagram, whatever this node sends, and any run that the kernel joins. */
    static final int BUFFER_BYTES = 1 << 16;

    static final int MAX_SEGMENTS = 64;

    private static final int MAX_ALLOWED_KEPT = 8192;

    /** Linux's number, which Netty reports negated. */
    private static final int EMSGSIZE = 90;

    /** The JDK gives only the system's words for it: those of glibc and macOS, of musl, and of Windows. */
    private static final Pattern EMSGSIZE_TEXT = Pattern.compile("Message too (long|large)|message is larger");

    private final UdpSocket socket;
    private final InetSocketAddress address;
    private final DatagramSizes sizes;
    private final int receiveBufferBytes;
    private final UdpOptions options;
    private final Inbox inbox;
    private final Outbox outbox;
    private final Set<InetAddress> allowed = new HashSet<>();
    private InetAddress multicastSource;
    private @Nullable UdpGroup group;
    private boolean namesSenders = true;
    private long failedSends;
    private boolean hasWarned;
    private boolean isClosed;

    UdpPort(UdpSocket socket, InetSocketAddress requested, UdpOptions options) throws IOException {
        this.socket = socket;
        this.options = options;
        address = socket.bind(requested, options.receiveBufferBytes());
        multicastSource = address.getAddress();
        receiveBufferBytes = socket.receiveBufferBytes();
        sizes = DatagramSizes.of(address.getAddress(), options);
        if (sizes.needProbing()) socket.forbidFragments(address.getAddress() instanceof Inet6Address);
        outbox = new Outbox(socket, hasSmallDatagrams(), this::onFailedSend);
        inbox = new Inbox(socket, hasSmallDatagrams());
    }

    static String refusal(InetSocketAddress address) {
        return address + " is not a loopback address, and so needs a secret: " + Secret.HOW_TO_SET;
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public int maxDatagramBytes() {
        return sizes.maxBytes();
    }

    @Override
    public int sureDatagramBytes() {
        return sizes.sureBytes();
    }

    @Override
    public int receiveBufferBytes() {
        return receiveBufferBytes;
    }

    @Override
    public ByteBuffer newSendBuffer(int capacity) {
        return ByteBuffer.allocateDirect(capacity);
    }

    void setMulticastSource(InetAddress local) {
        multicastSource = local;
    }

    @Override
    public GroupPort openGroup(long token) throws IOException {
        if (group != null || isClosed) throw new IOException("the port already has a group, or is closed");
        group = new UdpGroup(this, socket, multicastSource, token, options.receiveBufferBytes());
        return group;
    }

    @Override
    public boolean maySendTo(InetSocketAddress to) {
        return options.allows(to);
    }

    @Override
    public void nameSenders(boolean isNeeded) {
        namesSenders = isNeeded;
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        // Asking an address whether it is on loopback copies it, so each is asked once.
        if (!allowed.contains(to.getAddress())) {
            if (!options.allows(to)) throw new IllegalArgumentException(refusal(to));
            if (allowed.size() == MAX_ALLOWED_KEPT) allowed.clear();
            allowed.add(to.getAddress());
        }
        sendAnywhere(to, buffer, offset, length);
    }

    void sendAnywhere(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        checkLength(length);
        if (!isClosed) outbox.send(to, buffer, offset, length);
    }

    @Override
    public void flush() {
        outbox.flush();
    }

    /** One bad address must not end the job, but a job that times out should have said why. */
    private void onFailedSend(InetSocketAddress to, int length, Exception cause) {
        failedSends++;
        // Probing finds the length that passes.
        if (length > sizes.sureBytes() && isTooLong(cause)) return;
        if (group != null && to.getAddress().isMulticastAddress()) {
            group.onFailedSend(cause);
            return;
        }
        if (hasWarned) return;
        hasWarned = true;
        LoggerFactory.getLogger(UdpPort.class)
                .warn("{} cannot send to {}; this and later failures count as loss: {}", address, to, cause.toString());
    }

    private static boolean isTooLong(Exception cause) {
        if (cause instanceof Errors.NativeIoException failure) return failure.expectedErr() == -EMSGSIZE;
        return EMSGSIZE_TEXT.matcher(cause.toString()).find();
    }

    /** Makes one read, hands its datagrams to the driver, and returns their bytes, or -1 if nothing has come. */
    int receive(Driver driver, long nowNs) throws IOException {
        return inbox.receive(driver, namesSenders, nowNs);
    }

    /** Returns whether several datagrams fit one system call. */
    boolean hasSmallDatagrams() {
        return 2 * sizes.sureBytes() <= MAX_DATAGRAM_BYTES;
    }

    boolean isSegmenting() {
        return outbox.isSegmenting();
    }

    long failedSends() {
        return failedSends;
    }

    void close() throws IOException {
        flush();
        isClosed = true;
        try (socket) {
            if (group != null) group.close();
        }
    }
}
