package io.pagewire.membership;

import io.pagewire.net.Transport;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import java.util.Arrays;

/** What all members of a job must speak alike. It opens a request to join, in a form that no version may change. */
final class Version {
    /** To be raised whenever the layout or the meaning of a message or a greeting changes. */
    private static final int PROTOCOL = 3;

    /** The last part follows the list of message types by itself. */
    static final String OURS = Transport.WIRE_VERSION + "." + PROTOCOL + "."
            + Integer.toHexString(Arrays.toString(MessageType.values()).hashCode() & 0xffff);

    /** The first protocol named no version. It began with the number of nodes, which is never 0. */
    private static final String FIRST = "1.1";

    private Version() {}

    static void write(MessageWriter out) {
        out.putVar(0).putText(OURS);
    }

    /** Returns a stranger's version, in a form that is fit to print. */
    static String read(MessageReader in) {
        return in.getVar() != 0 ? FIRST : in.getText().replaceAll("[^!-~]", "?");
    }
}
