# docker compose up --build
# Settings come from the shell, or a .env file beside this one. See docs/compose.md.

x-turnpost: &turnpost
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - data:/data
  # All of it, so that the server can warn of a misspelt name. What is listed below wins.
  env_file:
    - path: .env
      required: false
  environment:
    TURNPOST_DATA_DIR: /data
    # Under other names, since the host's own DATABASE_URL and REDIS_URL would be wrong in here.
    DATABASE_URL: ${TURNPOST_COMPOSE_DATABASE_URL:-postgres://turnpost@postgres:5432/turnpost}
    REDIS_URL: ${TURNPOST_COMPOSE_REDIS_URL:-redis://redis:6379/0}
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env, to a long random text. If the database exists already, see "Change the database's password" in docs/compose.md}
    # A domain name starts Caddy, and gives these two.
    TURNPOST_PUBLIC_URL: ${TURNPOST_PUBLIC_URL:-${TURNPOST_DOMAIN:+https://${TURNPOST_DOMAIN}}}
    TURNPOST_PROXIES: ${TURNPOST_PROXIES:-${TURNPOST_DOMAIN:+1}}
    ALLOWED_HOSTS:
    EMAIL_FROM:
    EMAIL_URL:
    SECRET_KEY:
    SECRET_KEY_FALLBACKS:
    SENTRY_DSN:
    TURNPOST_ANDROID_FINGERPRINTS:
    TURNPOST_ANDROID_PACKAGE:
    TURNPOST_APNS_KEY:
    TURNPOST_APNS_KEY_ID:
    TURNPOST_APNS_SANDBOX_KEY:
    TURNPOST_APNS_SANDBOX_KEY_ID:
    TURNPOST_APNS_SANDBOX_URL:
    TURNPOST_APNS_TEAM_ID:
    TURNPOST_APNS_TOPIC:
    TURNPOST_APNS_URL:
    TURNPOST_APP_JOIN_LINK:
    TURNPOST_APP_STORE_URL:
    TURNPOST_APPLE_APP_IDS:
    TURNPOST_APPLE_CLIENT_IDS:
    TURNPOST_APPLE_KEY:
    TURNPOST_APPLE_KEY_ID:
    TURNPOST_APPLE_TEAM_ID:
    TURNPOST_APPLE_URL:
    TURNPOST_BLOCKED_WORDS:
    TURNPOST_CLIENT:
    TURNPOST_CORS_ORIGINS:
    TURNPOST_EMAIL_DELAY_SECONDS:
    TURNPOST_FCM_CREDENTIALS:
    TURNPOST_FCM_URL:
    TURNPOST_GAMES:
    TURNPOST_GOOGLE_CLIENT_IDS:
    TURNPOST_GOOGLE_URL:
    TURNPOST_HTTPS_ONLY:
    TURNPOST_JOIN_LINK:
    TURNPOST_LIMITS:
    TURNPOST_LOCALE_DIR:
    TURNPOST_LOCK_TIMEOUT_SECONDS:
    TURNPOST_LOG_LEVEL:
    TURNPOST_MATCH_LINK:
    TURNPOST_MAX_CONNECTIONS:
    TURNPOST_METRICS_TOKEN:
    TURNPOST_MIN_CLIENT_VERSION:
    TURNPOST_MIN_CLIENT_VERSIONS:
    TURNPOST_AVATARS:
    TURNPOST_ERASE_UNUSED_AFTER_DAYS:
    TURNPOST_DELETE_MATCHES_AFTER_DAYS:
    TURNPOST_MIN_TURN_SECONDS:
    TURNPOST_NAME:
    TURNPOST_NAMES:
    TURNPOST_OUTAGE_SECONDS:
    TURNPOST_PIN_WORKERS:
    TURNPOST_PLAY_STORE_URL:
    TURNPOST_PREPARED_STATEMENTS:
    TURNPOST_PRIVACY_URL:
    TURNPOST_PROBE:
    TURNPOST_PUBLIC_PLAY:
    TURNPOST_REQUIRE_2FA:
    TURNPOST_SUPPORT_EMAIL:
    TURNPOST_SWEEP_SECONDS:
    TURNPOST_TEMPLATE_DIR:
    TURNPOST_TERMS_URL:
    TURNPOST_TERMS_VERSION:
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
      POSTGRES_PASSWORD: *password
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
    command: [turnpost, serve, --no-migrate, --host, 0.0.0.0, --port, "8000", --workers, "2"]
    stop_grace_period: 20s
    ulimits:
      # Each connection is an open file.
      nofile: 65536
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

  caddy:
    image: caddy:2
    restart: unless-stopped
    deploy:
      # One with a domain name, and none without.
      replicas: 0${TURNPOST_DOMAIN:+1}
    environment:
      TURNPOST_DOMAIN:
      UPSTREAM: web:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    ulimits:
      nofile: 65536
    # IPv4 alone. Docker would hide IPv6 callers behind one address, with one rate limit for all.
    ports:
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
      - 0.0.0.0:443:443/udp
    healthcheck:
      <<: *timing
      test: [CMD, nc, -z, 127.0.0.1, "443"]

volumes:
  caddy:
  data:
  postgres:
