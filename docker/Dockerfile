# The dsm command as an image. Build it from the repository's root; see docs/docker.md.
ARG DSM_BASE_IMAGE=eclipse-temurin:25-jre

FROM ${DSM_BASE_IMAGE} AS staging
USER 0
COPY dsm docker/dsm-compose /opt/pagewire/bin/
COPY docker/prepare-image /
# As a pattern, a missing jar is no error here, and prepare-image can say how to build it.
COPY dsm-core/src/main/resources/io/pagewire/jvm.options dsm-app[s]/targe[t]/dsm.ja[r] /opt/pagewire/lib/
RUN sh /prepare-image

FROM ${DSM_BASE_IMAGE}
COPY --from=staging /opt/pagewire /opt/pagewire
# This folder is on the JVM's default library path.
COPY --from=staging /native /usr/java/packages/lib
ENV PATH=/opt/pagewire/bin:$PATH
USER 10001:10001
ENTRYPOINT ["dsm"]
CMD ["--help"]
