package io.pagewire.apps.node;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Unpacks Netty's epoll library into a folder, for the image. Netty would otherwise do so at each start, which fails
 * where {@code /tmp} is read-only or {@code noexec}.
 */
public final class EpollLibrary {
    private EpollLibrary() {}

    public static void main(String[] args) throws IOException {
        String processor =
                System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "aarch_64");
        String name = System.mapLibraryName("netty_transport_native_epoll_" + processor);
        try (InputStream library = EpollLibrary.class.getResourceAsStream("/META-INF/native/" + name)) {
            // A processor that has none runs on NIO.
            if (library != null) Files.copy(library, Path.of(args[0], name));
        }
    }
}
