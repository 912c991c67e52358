"""All settings. `docs/settings.md` describes the environment variables."""

from functools import partial
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from config.env import (
    app_links,
    broker,
    database,
    exposure,
    games,
    languages,
    mail,
    operator,
    push,
    secret_keys,
    sign_in,
)
from config.env import values as parse
from config.env.environment import Environment
from games.retention import periods

# Lets annotations subscript Django's classes, as in ModelAdmin[Match].
django_stubs_ext.monkeypatch()

env = Environment(Path(".env"))

# Turnpost

TURNPOST_OPERATOR = operator.read(env)
TURNPOST_DATA_DIR = env.get("TURNPOST_DATA_DIR", parse.writable_folder, "data")
TURNPOST_MIN_TURN_SECONDS = env.get(
    "TURNPOST_MIN_TURN_SECONDS", parse.number(int, 1, 2592000), "60"
)
TURNPOST_SWEEP_SECONDS = env.get("TURNPOST_SWEEP_SECONDS", parse.number(float, 0.05, 86400), "5")
TURNPOST_THROTTLE = env.get("TURNPOST_THROTTLE", parse.switch, "on")
TURNPOST_LIMITS = env.get("TURNPOST_LIMITS", parse.named_limits)
TURNPOST_MIN_CLIENT_VERSION = env.get("TURNPOST_MIN_CLIENT_VERSION", parse.client_version)
TURNPOST_MIN_CLIENT_VERSIONS = env.get("TURNPOST_MIN_CLIENT_VERSIONS", operator.client_versions)
TURNPOST_AVATARS = env.get("TURNPOST_AVATARS", operator.avatars)
TURNPOST_ERASE_UNUSED_AFTER = env.get("TURNPOST_ERASE_UNUSED_AFTER_DAYS", periods.unused)
TURNPOST_DELETE_MATCHES_AFTER = env.get("TURNPOST_DELETE_MATCHES_AFTER_DAYS", periods.ended)
TURNPOST_NAMES = env.get(
    "TURNPOST_NAMES", parse.one_of("filtered", "generated", "free"), "filtered"
)
TURNPOST_PUBLIC_PLAY = env.get(
    "TURNPOST_PUBLIC_PLAY", parse.one_of("everyone", "accounts", "nobody"), "everyone"
)
TURNPOST_BLOCKED_WORDS = env.get("TURNPOST_BLOCKED_WORDS", parse.between_commas)
TURNPOST_GAMES = env.get("TURNPOST_GAMES", games.on_offer)
TURNPOST_CATALOGS = env.get("TURNPOST_LOCALE_DIR", languages.find_catalogs)
TURNPOST_TERMS_VERSION = env.get("TURNPOST_TERMS_VERSION", parse.short_text)
TURNPOST_PUBLIC_URL = env.get("TURNPOST_PUBLIC_URL", parse.public_url)
# Where links in mail lead. With no public URL, `turnpost serve` puts its own address here.
TURNPOST_LINK_URL = TURNPOST_PUBLIC_URL or "http://127.0.0.1:8000"
TURNPOST_PROBE = env.get("TURNPOST_PROBE", parse.switch, "on")
TURNPOST_OUTAGE_SECONDS = env.get("TURNPOST_OUTAGE_SECONDS", parse.number(int, 1, 10**9), "120")
# A heartbeat that is late by less than this is only late.
TURNPOST_SHORTEST_OUTAGE_SECONDS = max(1, 3 * TURNPOST_SWEEP_SECONDS)
TURNPOST_EMAIL_DELAY_SECONDS = env.get(
    "TURNPOST_EMAIL_DELAY_SECONDS", parse.number(int, 0, 86400), "300"
)
TURNPOST_PUSH = {"fcm": push.fcm(env), "apns": push.apns(env)}
TURNPOST_SIGN_IN = sign_in.providers(env)
TURNPOST_PROXIES = env.get("TURNPOST_PROXIES", parse.number(int, 0, 10), "0")
TURNPOST_MAX_CONNECTIONS = env.get("TURNPOST_MAX_CONNECTIONS", parse.number(int, 1, 10**6), "11000")
TURNPOST_PIN_WORKERS = env.get("TURNPOST_PIN_WORKERS", parse.switch, "on")
TURNPOST_CLIENT = env.get("TURNPOST_CLIENT", parse.switch, "on")
TURNPOST_CLIENT_TABLES = games.tables() if TURNPOST_CLIENT else {}
TURNPOST_MATCH_LINK = env.get(
    "TURNPOST_MATCH_LINK",
    parse.link_template("{id}"),
    "/play#/match/{id}" if TURNPOST_CLIENT else "",
)
TURNPOST_APP = app_links.read(env)
TURNPOST_JOIN_LINK = env.get(
    "TURNPOST_JOIN_LINK",
    parse.link_template("{code}"),
    "/join/{code}" if any(TURNPOST_APP) else "/play#/join/{code}" if TURNPOST_CLIENT else "",
)
TURNPOST_HTTPS_ONLY = env.get("TURNPOST_HTTPS_ONLY", parse.switch, "off")
TURNPOST_REQUIRE_2FA = env.get("TURNPOST_REQUIRE_2FA", parse.switch, "off")
TURNPOST_LOG_LEVEL = env.get("TURNPOST_LOG_LEVEL", parse.one_of("info", "warning"), "info").upper()
TURNPOST_METRICS_TOKEN = env.get("TURNPOST_METRICS_TOKEN", str)
TURNPOST_VERSION = version("turnpost")
TURNPOST_APPS = operator.apps()

# Other origins. The API takes no cookies, so it allows no credentials.

CORS_ALLOWED_ORIGINS = env.get("TURNPOST_CORS_ORIGINS", parse.origins)
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_HEADERS = [
    *("authorization", "cache-control", "content-type", "idempotency-key"),
    *("if-match", "if-none-match", "last-event-id", "x-request-id"),
    *("baggage", "sentry-trace", "traceparent", "tracestate"),
    # Each tracing library has headers of its own. The star covers all but `authorization`, and
    # the other names are for browsers that do not know it.
    "*",
]
CORS_EXPOSE_HEADERS = ["Date", "ETag", "Idempotent-Replayed", "Retry-After", "X-Request-ID"]

# Django

# There is no switch for this: a debug page would print a live match's seed and hands.
DEBUG = False
SECRET_KEY = env.get(
    "SECRET_KEY", partial(secret_keys.current, kept_in=TURNPOST_DATA_DIR / "secret_key")
)
SECRET_KEY_FALLBACKS = env.get("SECRET_KEY_FALLBACKS", secret_keys.earlier)
DATABASES = {"default": database.settings(env, data_dir=TURNPOST_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
SILENCED_SYSTEM_CHECKS = [
    "auth.W004",  # A username is unique by its `username_key`, which this check cannot see.
    "security.W021",  # HSTS preloading is hard to undo, so it is left to the domain's owner.
]

INSTALLED_APPS = [
    "config",
    *(["client"] if TURNPOST_CLIENT else []),
    "games",
    "accounts",
    "accounts.notifications",
    "webapi",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    *TURNPOST_APPS,
]

MIDDLEWARE = [
    "webapi.observability.observing.observe",
    *(["corsheaders.middleware.CorsMiddleware"] if CORS_ALLOWED_ORIGINS else []),
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "webapi.http.middleware.in_readers_language",
    "webapi.http.middleware.api_conventions",
    "django.middleware.http.ConditionalGetMiddleware",
    "webapi.http.middleware.Sessions",
    "config.server.monitoring.CommonMiddlewareForAnyHost",
    "django.middleware.csrf.CsrfViewMiddleware",
    "webapi.http.middleware.Authentication",
    "webapi.http.middleware.Messages",
    "accounts.staff.second_factor_page.require_second_factor",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": env.get("TURNPOST_TEMPLATE_DIR", operator.template_folders),
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Static files are served from the installed packages, so there is nothing to collect.
STATIC_URL = "/static/"
STATICFILES_DIRS = [(f"play/games/{slug}", path) for slug, path in TURNPOST_CLIENT_TABLES.items()]
WHITENOISE_USE_FINDERS = True

_handlers: dict[str, dict[str, str]] = {
    "stderr": {"class": "logging.StreamHandler", "formatter": "json"}
}
if _dsn := env.get("SENTRY_DSN", parse.sentry_dsn):
    _handlers["sentry"] = {
        "()": "webapi.observability.sentry.Handler",
        "dsn": _dsn,
        "release": TURNPOST_VERSION,
    }
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "webapi.observability.logs.JsonFormatter"}},
    "handlers": _handlers,
    "root": {"handlers": [*_handlers], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        # Below this level they log push addresses, and `celery -l info` lowers the root's.
        **{name: {"level": "WARNING"} for name in ("httpx2", "httpcore2", "hpack")},
        "turnpost.requests": {"level": TURNPOST_LOG_LEVEL},
    },
}

# Hosts and HTTPS

_public_host = split_domain_port(urlsplit(TURNPOST_PUBLIC_URL).netloc)[0]
ALLOWED_HOSTS = env.get(
    "ALLOWED_HOSTS",
    parse.host_names,
    f"{_public_host},localhost,127.0.0.1,[::1]" if _public_host else "*",
)
CSRF_TRUSTED_ORIGINS = [TURNPOST_PUBLIC_URL] if TURNPOST_PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = TURNPOST_HTTPS_ONLY or TURNPOST_PUBLIC_URL.startswith(
    "https:"
)
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = TURNPOST_HTTPS_ONLY
SECURE_HSTS_SECONDS = 365 * 86400 if TURNPOST_HTTPS_ONLY else 0
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)/?$"]
if TURNPOST_HTTPS_ONLY and not TURNPOST_PROXIES:
    raise SystemExit("Bad TURNPOST_HTTPS_ONLY: it needs a TLS proxy, counted in TURNPOST_PROXIES")
# A WSGI server may speak TLS itself, and its operator then says 0.
if TURNPOST_PUBLIC_URL.startswith("https:") and not env.get("TURNPOST_PROXIES", str):
    raise SystemExit(exposure.NO_PROXIES)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TURNPOST_PROXIES else None

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "accounts.backends.AddressBackend",
    "django.contrib.auth.backends.ModelBackend",
]
OTP_TOTP_ISSUER = TURNPOST_OPERATOR.name
PASSWORD_HASHERS = ["accounts.sign_in.hashing.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Mail

_mail = mail.settings(env, name=TURNPOST_OPERATOR.name)
vars().update(_mail)
TURNPOST_SENDS_MAIL: bool = _mail["EMAIL_BACKEND"] != mail.NO_MAIL
if exposure.is_public(TURNPOST_PUBLIC_URL):
    exposure.refuse_printed_mail(_mail["EMAIL_BACKEND"], server="a server with a public address")
if TURNPOST_PROXIES:
    exposure.refuse_printed_mail(_mail["EMAIL_BACKEND"], server="a server behind a proxy")

# Rate limits count here, in each process, when there is no Redis.

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Redis and Celery

REDIS_URL: str
vars().update(broker.settings(env))
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# What a stale task would do, the next sweep finds again, so a backlog is dropped.
CELERY_TASK_ANNOTATIONS = {"*": {"expires": max(10, 2 * TURNPOST_SWEEP_SECONDS)}}
# The schedule has nothing to remember, so beat keeps no file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.devices.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["webapi.routing.json.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "webapi.routing.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": "webapi.routing.json.NoMetadata",
    "DEFAULT_SCHEMA_CLASS": "webapi.routing.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.exception_handler",
    "NUM_PROXIES": TURNPOST_PROXIES,
    "URL_FORMAT_OVERRIDE": None,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Turnpost",
    "DESCRIPTION": (
        "Turn-based games played by correspondence. Sign up, then give the token to **Authorize**. "
        "Ignore fields, event types and enum values that you do not know, and send a legal action "
        "back as you got it."
    ),
    "VERSION": TURNPOST_VERSION,
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATIONS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "DISABLE_DOCSTRING_DESCRIPTIONS": True,
    "POSTPROCESSING_HOOKS": [
        "games.players.export.add_schema",
        "accounts.notifications.api.add_kinds",
        "games.api.openapi.add_game_schemas",
        "webapi.routing.examples.add_examples",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Groups start folded: of a longer page, Swagger UI draws only what is in view.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "validatorUrl": None},
}

# Last, once every setting has been read. Docker Compose reads these from the same `.env` file.
env.allow("TURNPOST_DOMAIN", "TURNPOST_PUBLISH")
env.allow("TURNPOST_COMPOSE_DATABASE_URL", "TURNPOST_COMPOSE_REDIS_URL")
MISSPELT_VARIABLES = env.misspelt()
