package io.pagewire.netns;

import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import java.security.Security;
import java.util.concurrent.locks.Lock;

/** A node that is placed by its environment alone, as a user's is. It talks to every other, and says how it went. */
final class Member {
    private static final int STEPS = 6;
    private static final int LOCKS = 32;

    private Member() {}

    public static void main(String[] args) {
        // As docs/clusters.md advises a program that waits for names.
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
        Security.setProperty("networkaddress.cache.ttl", "2");
        DsmConfig config = DsmConfig.fromEnvironment().build();
        System.out.println("joining");
        try (Dsm dsm = Dsm.join(config)) {
            // Their managers are spread over the nodes.
            for (int i = 0; i < LOCKS; i++) {
                Lock lock = dsm.lock("lock" + i);
                lock.lock();
                lock.unlock();
            }
            OneWriter.run(dsm, STEPS);
            System.out.println(
                    "rank " + dsm.rank() + " is done, after " + dsm.stats().multicasts() + " multicasts");
        }
    }
}
