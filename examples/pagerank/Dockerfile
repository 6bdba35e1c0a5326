# Run "mvn package" first.
ARG DSM_BASE_IMAGE=eclipse-temurin:21-jre
FROM ${DSM_BASE_IMAGE}
COPY target/lib /app/lib
COPY target/pagerank.jar /app/
USER 65534:65534
ENTRYPOINT ["java", "-jar", "/app/pagerank.jar"]
