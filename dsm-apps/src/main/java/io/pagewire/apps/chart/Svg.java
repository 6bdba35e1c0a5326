package io.pagewire.apps.chart;

import io.pagewire.apps.kernel.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** An SVG picture on a white page. Whatever is added is escaped, so users' text stays text. */
public final class Svg {
    /** Which end of a text is at its position. */
    public enum Anchor {
        START,
        MIDDLE,
        END
    }

    private static final String INK = "#222222";

    private final StringBuilder out = new StringBuilder();

    public Svg(int width, int height, String title) {
        out.append("<svg xmlns=\"http://www.w3.org/2000/svg\" font-family=\"sans-serif\"");
        attributes("width", width, "height", height, "viewBox", "0 0 " + width + " " + height);
        out.append(">\n<title>").append(escape(title)).append("</title>\n");
        add("rect", "width", width, "height", height, "fill", "#ffffff");
    }

    /** Adds an empty element, with names and values of attributes in turn. */
    public void add(String element, Object... attributes) {
        out.append('<').append(element);
        attributes(attributes);
        out.append("/>\n");
    }

    public void line(double x1, double y1, double x2, double y2, String colour, double width) {
        add("line", "x1", x1, "y1", y1, "x2", x2, "y2", y2, "stroke", colour, "stroke-width", width);
    }

    /** Adds a text with its baseline at a position, and any further attributes. */
    public void text(double x, double y, double size, Anchor anchor, String text, Object... more) {
        out.append("<text");
        attributes("x", x, "y", y, "font-size", size, "fill", INK);
        attributes("text-anchor", anchor.name().toLowerCase(Locale.ROOT));
        attributes(more);
        out.append('>').append(escape(text)).append("</text>\n");
    }

    /** Adds a centred heading, in smaller letters if it would not fit. */
    public void heading(double x, double y, double size, double room, String text) {
        text(x, y, Math.min(size, room / (0.58 * Math.max(1, text.length()))), Anchor.MIDDLE, text);
    }

    /** A position as paths and polylines write it. */
    public static String point(double x, double y) {
        return number(x) + "," + number(y);
    }

    private void attributes(Object... attributes) {
        for (int i = 0; i < attributes.length; i += 2) {
            Object value = attributes[i + 1];
            String text = value instanceof Double number ? number(number) : escape(value.toString());
            out.append(' ').append(attributes[i]).append("=\"").append(text).append('"');
        }
    }

    private static String number(double value) {
        return String.valueOf(Math.round(value * 100) / 100.0);
    }

    /** XML has no way to write most control characters. */
    private static String escape(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** Refuses a file that could not be written, before long work is spent on its contents. */
    public static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (Files.isDirectory(file)) throw new BadInputException(file + ": is a folder");
        if (folder == null || !Files.isDirectory(folder)) throw new BadInputException(file + ": no such folder");
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new BadInputException(file + ": permission denied");
        }
    }

    public void write(Path file) {
        try {
            Files.writeString(file, toString());
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be written (" + e.getMessage() + ")", e);
        }
    }

    @Override
    public String toString() {
        return out + "</svg>\n";
    }
}
