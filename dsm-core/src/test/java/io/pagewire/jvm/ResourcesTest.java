package io.pagewire.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.membership.Neighbours;
import io.pagewire.membership.Site;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourcesTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a host each,                       8,  8, 1, 1, 1, 1",
        "processes on one host,             8,  8, 4, 4, 4, 4",
        "containers without a quota,        8,  8, 4, 4, 1, 4",
        "quotas that the host can honour,   64, 2, 4, 4, 1, 1",
        "quotas that it cannot,             4,  2, 8, 8, 1, 4",
        "processes under one quota,         64, 2, 4, 4, 4, 4",
        "tasks bound to cores of their own, 4,  4, 8, 1, 8, 1"
    })
    void rivalsForCores(String name, int allowed, int usable, int onHost, int onCores, int inContainer, int rivals) {
        assertThat(new Resources(Site.UNKNOWN, allowed, usable)
                        .rivalsForCores(new Neighbours(onHost, onCores, inContainer)))
                .as(name)
                .isEqualTo(rivals);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a host each,                     17408, 1, 1, 16256",
        "containers without a limit,      17408, 4, 1, 3968",
        "a limit each,                    3072,  4, 1, 1920",
        "limits that the host cannot pay, 9216,  4, 1, 3968",
        "processes under one limit,       3072,  4, 4, 384"
    })
    void shareOfMemoryInMebibytes(String name, long limit, int onHost, int inContainer, long share) {
        Neighbours neighbours = new Neighbours(onHost, onHost, inContainer);
        assertThat(Resources.shareOfMemory(neighbours, 17L << 30, limit << 20, 1L << 30))
                .as(name)
                .isEqualTo(share << 20);
    }

    @Test
    void coresAreToldApartUpToTheLimit() {
        assertThat(Resources.fold(Resources.cores("00000000,00000001,00000000,00000000")))
                .isEqualTo(BigInteger.ONE.shiftLeft(64));
        assertThat(Resources.fold(BigInteger.ONE.shiftLeft(Site.MAX_CORES + 1))).isEqualTo(BigInteger.TWO);
    }
}
