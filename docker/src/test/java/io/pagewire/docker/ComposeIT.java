package io.pagewire.docker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Nothing is taken down between the tests, so each {@code up} meets what another left. */
@ExtendWith(Docker.class)
class ComposeIT {
    private static boolean wasUp;

    private static Ending up(Map<String, String> variables) throws IOException, InterruptedException {
        wasUp = true;
        return Docker.compose(variables, "up", "--build", "--exit-code-from", "coordinator");
    }

    private static Ending upWithJar(int nodes, String arguments) throws IOException, InterruptedException {
        return up(Map.of(
                "DSM_NODES",
                Integer.toString(nodes),
                "DSM_PROFILE",
                "none",
                "DSM_JAR",
                UserProgram.jar(),
                "DSM_PROGRAM",
                UserProgram.class.getName() + " " + arguments));
    }

    @AfterAll
    static void down() throws Exception {
        if (wasUp) Docker.compose(Map.of(), "down", "--volumes").exitedWith(0);
    }

    @Test
    void runsAVerifiedKernelOnFourNodesThroughAFabric() throws Exception {
        assertThat(up(Map.of()).exitedWith(0))
                .containsPattern("coordinator.* nodes +4")
                .containsPattern("coordinator.* verified +true")
                .containsPattern("coordinator.* fabric +brazos")
                .doesNotContain("spare");
    }

    @Test
    void runsAUsersJarWithoutAFabricAndWithANewSecretEachTime() throws Exception {
        String three = upWithJar(3, "describe * $(id) a;b 'c").exitedWith(0);
        String one = upWithJar(1, "describe").exitedWith(0);

        assertThat(three).contains("3 nodes got [describe, *, $(id), a;b, 'c]").doesNotContain("serving");
        assertThat(one).contains("1 nodes got [describe]");
        assertThat(digest(one)).isNotEqualTo(digest(three));
    }

    private static String digest(String output) {
        assertThat(output).containsPattern("\\| digest \\p{XDigit}{64}");
        return output.split("\\| digest ")[1].substring(0, 64);
    }

    @Test
    void failsIfAWorkerDoesAfterTheCoordinatorSucceeded() throws Exception {
        assertThat(upWithJar(2, "fail-late").exitedWith(1)).contains("rank 1 ended with status 7");
    }

    @Test
    void doesNotWaitForTheJoinOfAWorkerThatFailed() throws Exception {
        assertThat(upWithJar(2, "fail-early").exitedWith(1))
                .contains("not today", "rank 1 ended with status 1")
                .doesNotContain("rank 0 ended");
    }

    @Test
    void exitsWithTwoForAnUnknownKernel() throws Exception {
        Ending ending = up(Map.of("DSM_NODES", "2", "DSM_PROFILE", "none", "DSM_PROGRAM", "nothing"));

        assertThat(ending.exitedWith(2)).containsPattern("coordinator.*there is no kernel 'nothing'");
    }

    @Test
    void exitsWithTwoForAnUnknownProfile() throws Exception {
        Ending ending = up(Map.of("DSM_NODES", "2", "DSM_PROFILE", "nowhere"));

        assertThat(ending.exitedWith(2)).contains("nowhere", "the fabric ended with status 2");
    }
}
