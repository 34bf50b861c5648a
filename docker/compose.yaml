# One node of each server, with no logins, on loopback: for trying TripleSink out.
name: triplesink

services:
  kafka:
    image: apache/kafka:4.4.0
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: HOST://:9092,INSIDE://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,INSIDE://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # With no replica, only the disk keeps what was acknowledged through a loss of power.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_MESSAGE_MAX_BYTES: 20971520
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 15s
      timeout: 20s
      start_period: 1m

  cassandra:
    image: cassandra:5.0
    entrypoint: [sh, /cassandra.sh]
    ports: ["127.0.0.1:9042:9042"]
    environment:
      MAX_HEAP_SIZE: 2G
      HEAP_NEWSIZE: 200M
    volumes:
      - cassandra:/var/lib/cassandra
      - ./cassandra.sh:/cassandra.sh:ro
    healthcheck:
      test: [CMD, cqlsh, -e, SELECT release_version FROM system.local]
      interval: 15s
      timeout: 20s
      start_period: 3m

  # Its health check is in the image.
  connect:
    image: triplesink-connect
    build: {context: .., dockerfile: docker/Dockerfile}
    ports: ["127.0.0.1:8083:8083"]
    depends_on:
      kafka: {condition: service_healthy}
      cassandra: {condition: service_healthy}

  register:
    image: curlimages/curl:8.11.1
    entrypoint: [sh, /register.sh, "http://connect:8083", "cassandra:9042", /connector.json]
    restart: on-failure:5
    volumes:
      - ./register.sh:/register.sh:ro
      - ../config/plain-json.json:/connector.json:ro
    depends_on:
      connect: {condition: service_healthy}

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../config/alerts.yml:/etc/config/alerts.yml:ro

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
    volumes:
      - ./grafana-datasource.yml:/etc/grafana/provisioning/datasources/triplesink.yml:ro
      - ./grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/triplesink.yml:ro
      - ../config/grafana-dashboard.json:/etc/grafana/dashboards/triplesink.json:ro
    depends_on: [prometheus]

volumes:
  kafka:
  cassandra:
