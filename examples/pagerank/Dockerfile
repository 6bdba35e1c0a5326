# Run "mvn package" first.
ARG DSM_BASE_IMAGE=eclipse-temurin:25-jre
FROM ${DSM_BASE_IMAGE}
COPY --chown=65534:65534 target/lib /app/lib
COPY --chown=65534:65534 target/pagerank.jar /app/
USER 65534:65534
ENTRYPOINT ["java", "-jar", "/app/pagerank.jar"]
