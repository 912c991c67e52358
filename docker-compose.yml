# docker compose up --build
# Settings come from a .env file beside this one. docs/deployment.md lists them.

x-turnpost: &turnpost
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://turnpost@postgres:5432/turnpost
    PGPASSWORD: ${POSTGRES_PASSWORD:-turnpost}
    REDIS_URL: redis://redis:6379/0
    ALLOWED_HOSTS:
    EMAIL_FROM:
    EMAIL_URL:
    SECRET_KEY:
    TURNPOST_APNS_KEY:
    TURNPOST_APNS_KEY_ID:
    TURNPOST_APNS_SANDBOX_URL:
    TURNPOST_APNS_TEAM_ID:
    TURNPOST_APNS_TOPIC:
    TURNPOST_APNS_URL:
    TURNPOST_EMAIL_DELAY_SECONDS:
    TURNPOST_FCM_CREDENTIALS:
    TURNPOST_FCM_URL:
    TURNPOST_OUTAGE_SECONDS:
    TURNPOST_CLIENT:
    TURNPOST_HTTPS_ONLY:
    TURNPOST_JOIN_LINK:
    TURNPOST_MATCH_LINK:
    TURNPOST_LIMITS:
    TURNPOST_LOG_LEVEL:
    TURNPOST_METRICS_TOKEN:
    TURNPOST_PREPARED_STATEMENTS:
    TURNPOST_MIN_CLIENT_VERSION:
    TURNPOST_MIN_TURN_SECONDS:
    TURNPOST_PROXIES:
    TURNPOST_PUBLIC_URL:
    TURNPOST_SWEEP_SECONDS:
    TURNPOST_THROTTLE:
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-timing: &timing
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-turnpost}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, turnpost]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    user: redis
    # It holds nothing that cannot be lost.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  migrate:
    <<: *turnpost
    command: [turnpost, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *turnpost
    command: [turnpost, serve, --host, 0.0.0.0, --port, "8000", --workers, "2"]
    stop_grace_period: 20s
    ports:
      - ${TURNPOST_PUBLISH:-127.0.0.1:8000}:8000
    healthcheck:
      <<: *timing
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *turnpost
    command: [celery, -A, config, worker, --concurrency, "4"]
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, "celery -A config inspect ping --timeout 10 --destination celery@$$(hostname)"]

  beat:
    <<: *turnpost
    command: [celery, -A, config, beat]
    healthcheck:
      <<: *timing
      test: [CMD, turnpost, check_scheduler]

volumes:
  data:
  postgres:
