# Neo4j for `atlas up --own-server`. See docs/own-server.md.
name: program-atlas
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    ports:
      - "127.0.0.1:${ATLAS_HTTP_PORT:-7474}:7474"
      - "127.0.0.1:${ATLAS_BOLT_PORT:-7687}:7687"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters}"
      NEO4J_server_memory_heap_max__size: 1500m
      NEO4J_server_memory_pagecache_size: 900m
      NEO4J_db_relationship__grouping__threshold: "1"
      NEO4J_db_transaction_timeout: 60s
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:;
        style-src 'self' 'unsafe-inline'; font-src 'self'; base-uri 'none'; object-src 'none';
        frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:${ATLAS_BOLT_PORT:-7687} ws://localhost:${ATLAS_BOLT_PORT:-7687}
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD-SHELL", "wget --quiet --output-document=/dev/null http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 30
      start_period: 20s
volumes:
  data:
