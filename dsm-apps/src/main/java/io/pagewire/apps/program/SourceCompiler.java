package io.pagewire.apps.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one source file in memory, so that a process killed meanwhile leaves no file. */
final class SourceCompiler {
    private SourceCompiler() {}

    /**
     * Returns the bytes of each class by its binary name.
     *
     * @throws BadInputException with the compiler's messages, if the file does not compile
     */
    static Map<String, byte[]> compile(Path file, ClassPath classPath) {
        Inputs.requireFile(file);
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) throw new BadInputException("running a source file needs a JDK, and this is a JRE");

        StringWriter messages = new StringWriter();
        List<String> options = List.of("-g", "-proc:none", "-cp", classPath.afterOwn());
        try (ClassCollector output = new ClassCollector(compiler.getStandardFileManager(null, null, UTF_8))) {
            if (compiler.getTask(messages, output, null, options, null, List.of(new Source(file)))
                    .call()) {
                return output.classes;
            }
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + e.getMessage(), e);
        }
        throw new BadInputException(
                file + " does not compile\n" + messages.toString().stripTrailing());
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(Path file) throws IOException {
            super(file.toUri(), Kind.SOURCE);
            name = file.toString();
            // Some editors begin a file with a byte order mark, which the compiler refuses.
            text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** As with {@code java File.java}, a public class need not be named after its file. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    private static final class ClassCollector extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, byte[]> classes = new LinkedHashMap<>();

        ClassCollector(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            classes.put(name, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
