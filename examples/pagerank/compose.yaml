# Three nodes. After "mvn package":
#   DSM_SECRET=$(openssl rand -hex 32) docker compose up --build --exit-code-from coordinator
x-node: &node
  build:
    context: .
    args:
      DSM_BASE_IMAGE: ${DSM_BASE_IMAGE:-eclipse-temurin:25-jre}
  command: ["${PAGES:-100000}"]

x-settings: &settings
  DSM_NODES: 3
  DSM_COORDINATOR: coordinator:7400
  DSM_SECRET: ${DSM_SECRET:?make one with openssl rand -hex 32}

services:
  coordinator:
    <<: *node
    environment:
      <<: *settings
      DSM_RANK: 0
    # Nodes may start in any order, but Compose would never stop a worker that started after the coordinator had failed.
    depends_on: [worker]

  worker:
    <<: *node
    environment: *settings
    scale: 2
    # Compose stops every container when the first one exits. So a worker's stays until then, and the coordinator, which
    # fails if any node does during the job, ends with the job's status and not with that of a signal.
    entrypoint:
      - sh
      - -c
      - trap exit TERM; java -jar /app/pagerank.jar "$$@" & sleep 2147483647 & wait
      - worker
