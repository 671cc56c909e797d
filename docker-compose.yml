# Postgres, three replicas, and one address in front of them: http://127.0.0.1:8470
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
#   docker compose up --detach --wait
#   docker compose exec replica-1 gpuledger token create me --role admin
name: gpu-ledger

x-replica: &replica
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    GPULEDGER_DATABASE_URL: postgresql://gpuledger@postgres:5432/gpuledger
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
  depends_on:
    postgres: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8470/readyz', timeout=2)"]
    interval: 5s
    start_period: 60s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200, -c, shared_buffers=256MB, -c, max_wal_size=2GB]
    shm_size: 256m
    environment:
      POSTGRES_USER: gpuledger
      POSTGRES_DB: gpuledger
      POSTGRES_PASSWORD: *password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --data-checksums
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the server that the image runs during its first set-up does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, gpuledger]
      interval: 2s
      retries: 30

  replica-1:
    <<: *replica
    command: [serve, --host, 0.0.0.0, --port, "8470", --advertise-url, "http://replica-1:8470"]
  replica-2:
    <<: *replica
    command: [serve, --host, 0.0.0.0, --port, "8470", --advertise-url, "http://replica-2:8470"]
  replica-3:
    <<: *replica
    command: [serve, --host, 0.0.0.0, --port, "8470", --advertise-url, "http://replica-3:8470"]

  front:
    image: haproxy:3.0
    restart: unless-stopped
    command: [haproxy, -db, -f, /usr/local/etc/haproxy/haproxy.cfg]
    volumes: ["./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["127.0.0.1:8470:8470"]
    depends_on: [replica-1, replica-2, replica-3]

volumes:
  postgres:
