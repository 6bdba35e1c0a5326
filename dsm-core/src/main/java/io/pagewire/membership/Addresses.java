package io.pagewire.membership;

import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** Socket addresses in greetings. */
final class Addresses {
    /** The most that one takes in a greeting. */
    static final int MAX_BYTES = 20;

    private Addresses() {}

    /** A host that is the same as the previous one is left empty. */
    static void write(MessageWriter out, InetSocketAddress address, @Nullable InetAddress previous) {
        InetAddress host = address.getAddress();
        out.putBlob(host.equals(previous) ? new byte[0] : host.getAddress()).putVar(address.getPort());
    }

    static InetSocketAddress read(MessageReader in, @Nullable InetAddress previous) {
        byte[] bytes = in.getBlob();
        try {
            InetAddress host = bytes.length == 0 && previous != null ? previous : InetAddress.getByAddress(bytes);
            return new InetSocketAddress(host, in.getIndex(1 << 16));
        } catch (UnknownHostException e) {
            throw new MalformedMessageException("an address has the wrong length");
        }
    }
}
