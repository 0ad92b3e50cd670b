name: maestrosmith

x-service: &service
  build: { context: ., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  # A worker finishes the jobs in hand before it exits.
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-shared: &shared
  DATABASE_URL: postgresql://maestrosmith:${POSTGRES_PASSWORD:?copy .env.example to .env and fill it in}@postgres/maestrosmith
  REDIS_URL: redis://redis
  MAESTROSMITH_LOG_LEVEL:
  MAESTROSMITH_CONCURRENCY:
  MAESTROSMITH_MODEL_REQUESTS_PER_MINUTE:

# The agent-worker makes flows with it, and the gateway answers the chat.
x-model: &model
  ANTHROPIC_API_KEY:
  ANTHROPIC_BASE_URL:
  MAESTROSMITH_MODEL:
  MAESTROSMITH_MODEL_PRICES:
  MAESTROSMITH_MODEL_TIMEOUT_SECONDS:
  MAESTROSMITH_INR_PER_USD:

x-proxy: &proxy
  HTTPS_PROXY:
  HTTP_PROXY:
  NO_PROXY:

services:
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: maestrosmith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, maestrosmith]
      interval: 2s
      retries: 30

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, 'yes', --maxmemory-policy, noeviction]
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

  gateway:
    <<: *service
    command: [node, dist/gateway.js]
    ports: ['127.0.0.1:4100:4100']
    environment:
      <<: [*shared, *model, *proxy]
      MAESTROSMITH_TOKEN: ${MAESTROSMITH_TOKEN:?set it in .env}
      MAESTROSMITH_ENCRYPTION_KEY: ${MAESTROSMITH_ENCRYPTION_KEY:?set it in .env}
      MAESTROSMITH_OLD_ENCRYPTION_KEYS:
      MAESTROSMITH_JWT_SECRET:
      MAESTROSMITH_WAIT_SECONDS:
      MAESTROSMITH_JOB_DEADLINE_SECONDS:
      MAESTROSMITH_KEEP_JOBS_DAYS:
      MAESTROSMITH_KEEP_FILES_DAYS:
      MAESTROSMITH_REQUESTS_PER_MINUTE:
      MAESTROSMITH_MAX_EVENT_STREAMS:
      MAESTROSMITH_WEBHOOK_URL:
      MAESTROSMITH_WEBHOOK_SECRET:

  registry-worker:
    <<: *service
    command: [node, dist/registry-worker.js]
    environment:
      <<: [*shared, *proxy]
      MAESTROSMITH_ENCRYPTION_KEY: ${MAESTROSMITH_ENCRYPTION_KEY}
      MAESTROSMITH_OLD_ENCRYPTION_KEYS:
      MAESTROSMITH_ALLOWED_GITLAB_HOSTS:
      MAESTROSMITH_GITLAB_TIMEOUT_SECONDS:

  agent-worker:
    <<: *service
    command: [node, dist/agent-worker.js]
    environment:
      <<: [*shared, *model, *proxy]
      MAESTROSMITH_RUN_TIMEOUT_SECONDS:

  device-runner:
    <<: *service
    build: { context: ., dockerfile: deploy/Dockerfile, target: device-runner }
    command: [node, dist/device-runner.js]
    shm_size: 1gb
    environment:
      <<: *shared
      MAESTROSMITH_ENCRYPTION_KEY: ${MAESTROSMITH_ENCRYPTION_KEY}
      MAESTROSMITH_OLD_ENCRYPTION_KEYS:
      MAESTROSMITH_ALLOWED_TARGETS:
      MAESTROSMITH_BROWSERS:
      MAESTROSMITH_RUN_TIMEOUT_SECONDS:

volumes:
  postgres:
  redis:
