package io.pagewire.jvm.settings;

import static io.pagewire.jvm.settings.Setting.wrong;

import io.pagewire.net.secure.Secret;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** Finds the secret among the settings. Unlike the errors for other settings, these never quote the value. */
public final class Secrets {
    private Secrets() {}

    public static void refuseProperty(Properties properties) {
        if (properties.getProperty(Secret.PROPERTY) != null) throw wrong(Secret.NOT_A_PROPERTY);
    }

    public static Optional<Secret> find(Map<String, String> variables, Properties properties) {
        refuseProperty(properties);
        Map<Setting<?>, String> texts = new HashMap<>();
        for (Setting<?> setting : List.of(Setting.SECRET, Setting.SECRET_FILE)) {
            setting.find(variables, properties).ifPresent(text -> texts.put(setting, text));
        }
        return read(texts);
    }

    public static Optional<Secret> read(Map<Setting<?>, String> texts) {
        Optional<String> text = Setting.SECRET.read(texts);
        Optional<Path> file = Setting.SECRET_FILE.read(texts).map(Secrets::path);
        if (text.isPresent() && file.isPresent()) {
            throw wrong(Setting.SECRET + " and " + Setting.SECRET_FILE + " are both set: keep one");
        }
        try {
            return text.map(Secret::of).or(() -> file.map(Secret::read));
        } catch (IllegalArgumentException e) {
            throw wrong(file.map(Secrets::describe).orElse(Setting.SECRET.toString()) + " " + e.getMessage());
        }
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw wrong(Setting.SECRET_FILE + " is not a file's name: " + e.getReason());
        }
    }

    /** A name that leads nowhere may be the secret itself, given to the wrong variable. */
    private static String describe(Path file) {
        return Setting.SECRET_FILE + " names " + (file.toFile().exists() ? file + ", which" : "a file that");
    }
}
