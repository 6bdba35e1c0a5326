package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.net.secure.Secret;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code dsm secret}. */
@Command(name = "secret", description = "Makes a fresh secret, for DSM_SECRET or DSM_SECRET_FILE.")
final class SecretCommand implements Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "Where to write it, for its owner alone to read (default: standard output).")
    private @Nullable Path file;

    @Option(
            names = {"-f", "--force"},
            description = "Replaces the file if it exists.")
    private boolean force;

    @Override
    public void execute() {
        if (file == null) System.out.println(Secret.generate());
        else write(file);
    }

    /** The file is always a new one, so nobody can have opened it under a wider mode. */
    private void write(Path path) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new BadInputException(path + (Files.isDirectory(path) ? " is a folder" : " is not a regular file"));
        }
        try {
            if (force) Files.deleteIfExists(path);
            if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            } else {
                Files.createFile(path);
            }
            Files.writeString(path, Secret.generate() + "\n");
        } catch (FileAlreadyExistsException e) {
            throw new BadInputException(path + " exists: give --force to replace it");
        } catch (NoSuchFileException e) {
            throw new BadInputException("cannot write " + path + ": its folder does not exist");
        } catch (AccessDeniedException e) {
            throw new BadInputException("cannot write " + path + ": permission denied");
        } catch (IOException e) {
            throw new BadInputException("cannot write " + e.getMessage());
        }
    }
}
