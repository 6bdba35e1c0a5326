# One job on node containers, through a fabric container. docs/docker.md has the variables.
#   docker compose -f docker/compose.yaml up --build --exit-code-from coordinator
name: pagewire

x-container: &container
  image: pagewire
  pull_policy: never
  entrypoint: [dsm-compose]
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]
  environment:
    DSM_NODES: ${DSM_NODES:-4}
    DSM_COORDINATOR: coordinator:7400
    JOB_PROGRAM: ${DSM_PROGRAM:-}
    JOB_JAR: ${DSM_JAR:-}
    JOB_PROFILE: ${DSM_PROFILE:-brazos}
    JOB_FABRIC_OPTIONS: ${DSM_FABRIC_OPTIONS:-}
    # These pass through if they are set.
    DSM_DISABLE:
    DSM_FAILURE_TIMEOUT:
    DSM_IO:
    DSM_JOIN_TIMEOUT:
    DSM_MEMORY:
    JAVA_OPTS:
  volumes:
    - job:/run/pagewire
    - type: bind
      source: ${DSM_JAR:-/dev/null}
      target: /app/app.jar
      read_only: true
      bind: {create_host_path: false}
    - type: bind
      source: ${DSM_DATA:-/dev/null}
      target: /data
      read_only: true
      bind: {create_host_path: false}

services:
  coordinator:
    <<: *container
    command: [coordinator]
    depends_on: [fabric, worker]
    # The one build: several of the same image would collide.
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        DSM_BASE_IMAGE: ${DSM_BASE_IMAGE:-eclipse-temurin:25-jre}

  worker:
    <<: *container
    command: [worker]
    deploy:
      # The coordinator is a node too. Where DSM_NODES is set, one replica stays idle.
      replicas: ${DSM_NODES:-3}

  fabric:
    <<: *container
    command: [fabric]

networks:
  default:
    internal: true

volumes:
  # It holds the secret, in memory, and is emptied when the last container stops.
  job:
    driver_opts:
      type: tmpfs
      device: tmpfs
      o: uid=10001,gid=10001,mode=0700,size=1m
