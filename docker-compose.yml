# The ledger on EventStoreDB, MySQL and Redis, on one machine. See docs/operations.md.
# Passwords come from .env: start from .env.example.
name: fund-ledger

x-mysql-settings: &mysql-settings
  MYSQL_HOST: mysql
  MYSQL_PORT: 3306
  # This traffic stays on Compose's private network. For a MySQL elsewhere, use `verify` and MYSQL_TLS_CA.
  MYSQL_TLS: 'off'
  MYSQL_CORE_RO_PASSWORD: ${MYSQL_CORE_RO_PASSWORD:?set it in .env}
  MYSQL_CORE_RW_PASSWORD: ${MYSQL_CORE_RW_PASSWORD:?set it in .env}
  MYSQL_REFERENCE_PASSWORD: ${MYSQL_REFERENCE_PASSWORD:?set it in .env}
  MYSQL_AGENT_PASSWORD: ${MYSQL_AGENT_PASSWORD:?set it in .env}

x-store-settings: &store-settings
  <<: *mysql-settings
  EVENTSTORE_URL: esdb://eventstore:2113?tls=false
  REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379
  JWT_SECRET: ${JWT_SECRET:-}
  JWT_JWKS_URL: ${JWT_JWKS_URL:-}

# Without either, the server would exit and be restarted for ever. Any other wrong setting stops `migrate` first.
x-token-keys: ${JWT_SECRET:-${JWT_JWKS_URL:?set it or JWT_SECRET in .env}}

x-ledger: &ledger
  build: .
  # For the other settings, such as the policy.
  env_file:
    - path: .env
      required: false
  init: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-eventstore: &eventstore
  image: docker.kurrent.io/kurrent-lts/kurrentdb:26.0.3
  volumes: ['events:/var/lib/kurrentdb']

services:
  ledger:
    <<: *ledger
    environment:
      <<: *store-settings
      # Hides the value in .env: the server never holds the administrator's password.
      MYSQL_ADMIN_PASSWORD: ''
    ports: ['127.0.0.1:${LEDGER_PORT:-3000}:3000']
    depends_on:
      migrate: { condition: service_completed_successfully }
      eventstore: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:3000/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      timeout: 5s
      start_period: 30s
    stop_grace_period: 60s
    restart: unless-stopped

  # Also runs the other command that needs the administrator: docker compose run --rm migrate rebuild
  migrate:
    <<: *ledger
    command: [migrate]
    # Keeps the rows that a rebuild saves, after its container has gone.
    volumes: ['discarded:/data']
    environment:
      <<: *store-settings
      MYSQL_ADMIN_PASSWORD: ${MYSQL_ADMIN_PASSWORD:?set it in .env}
    depends_on:
      mysql: { condition: service_healthy }

  # The only truth. Insecure mode has neither TLS nor accounts, so no port is published: whoever
  # could reach it could write to the log.
  eventstore:
    <<: *eventstore
    environment:
      KURRENTDB_INSECURE: 'true'
      KURRENTDB_CLUSTER_SIZE: 1
      KURRENTDB_RUN_PROJECTIONS: None
      KURRENTDB_TELEMETRY_OPTOUT: 'true'
    depends_on:
      eventstore-files: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, curl, -fsS, 'http://127.0.0.1:2113/health/live']
      interval: 5s
      timeout: 5s
      start_period: 60s
    restart: unless-stopped

  # Files from a backup, or from EventStoreDB's image, have another owner. A server that cannot write to
  # its folder does not stop: it starts an empty log in another one.
  eventstore-files:
    <<: *eventstore
    user: root
    entrypoint: [chown, -R, 'kurrent:kurrent', /var/lib/kurrentdb]
    healthcheck: { disable: true }
    network_mode: none

  mysql:
    image: mysql:8.4
    environment:
      MYSQL_ROOT_PASSWORD: ${MYSQL_ADMIN_PASSWORD:?set it in .env}
    ports: ['127.0.0.1:${MYSQL_PORT:-3306}:3306']
    volumes: ['tables:/var/lib/mysql']
    healthcheck:
      # Over TCP, which the image's temporary first server does not listen on.
      test: [CMD, mysqladmin, ping, --silent, --host=127.0.0.1]
      interval: 5s
      timeout: 5s
      start_period: 120s
    restart: unless-stopped

  # Nothing in Redis needs to survive a restart, so it has no volume.
  redis:
    image: redis:8
    command: [redis-server, --save, '', --requirepass, '${REDIS_PASSWORD:?set it in .env}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    ports: ['127.0.0.1:${REDIS_PORT:-6379}:6379']
    healthcheck:
      test: [CMD-SHELL, 'redis-cli ping | grep -q PONG']
      interval: 5s
      timeout: 5s
    restart: unless-stopped

volumes:
  discarded:
  events:
  tables:
