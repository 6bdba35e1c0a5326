package io.pagewire.docker;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;

/** How a command or a container ended, with both of its streams. */
record Ending(int status, String output) {
    /** Checks the status, and returns the output. */
    String exitedWith(int expected) {
        assertThat(status).as("the exit status after:%n%s", output).isEqualTo(expected);
        return output;
    }

    JsonObject verifiedReport() {
        assertThat(exitedWith(0)).contains("\"verified\":true");
        String line = output.lines()
                .filter(candidate -> candidate.contains("{\"kernel\""))
                .findFirst()
                .orElseThrow();
        return JsonParser.parseString(line.substring(line.indexOf('{'))).getAsJsonObject();
    }
}
