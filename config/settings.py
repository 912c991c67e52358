"""All settings. `docs/deployment.md` describes the environment variables."""

from functools import partial
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from config import client, limits, push
from config import environment as parse

# Lets annotations subscript Django's classes, as in ModelAdmin[Match].
django_stubs_ext.monkeypatch()

env = parse.Environment(Path(".env"))

# Turnpost

TURNPOST_DATA_DIR = env.get("TURNPOST_DATA_DIR", parse.folder, "data")
TURNPOST_MIN_TURN_SECONDS = env.get(
    "TURNPOST_MIN_TURN_SECONDS", parse.number(int, 1, 2592000), "60"
)
TURNPOST_SWEEP_SECONDS = env.get("TURNPOST_SWEEP_SECONDS", parse.number(float, 0.05, 86400), "5")
TURNPOST_THROTTLE = env.get("TURNPOST_THROTTLE", parse.switch, "on")
TURNPOST_LIMITS = env.get("TURNPOST_LIMITS", limits.parse)
TURNPOST_MIN_CLIENT_VERSION = env.get("TURNPOST_MIN_CLIENT_VERSION", parse.client_version)
TURNPOST_PUBLIC_URL = env.get("TURNPOST_PUBLIC_URL", parse.public_url)
# Where links in mail lead. With no public URL, `turnpost serve` puts its own address here.
TURNPOST_LINK_URL = TURNPOST_PUBLIC_URL or "http://127.0.0.1:8000"
TURNPOST_OUTAGE_SECONDS = env.get("TURNPOST_OUTAGE_SECONDS", parse.number(int, 1, 10**9), "120")
TURNPOST_EMAIL_DELAY_SECONDS = env.get(
    "TURNPOST_EMAIL_DELAY_SECONDS", parse.number(int, 0, 86400), "300"
)
TURNPOST_PUSH = {"fcm": push.fcm(env), "apns": push.apns(env)}
TURNPOST_PROXIES = env.get("TURNPOST_PROXIES", parse.number(int, 0, 10), "0")
TURNPOST_CLIENT = env.get("TURNPOST_CLIENT", parse.switch, "on")
TURNPOST_CLIENT_TABLES = client.tables() if TURNPOST_CLIENT else {}
TURNPOST_MATCH_LINK = env.get(
    "TURNPOST_MATCH_LINK",
    client.link_template("{id}"),
    "/play#/match/{id}" if TURNPOST_CLIENT else "",
)
TURNPOST_JOIN_LINK = env.get(
    "TURNPOST_JOIN_LINK",
    client.link_template("{code}"),
    "/play#/join/{code}" if TURNPOST_CLIENT else "",
)
TURNPOST_HTTPS_ONLY = env.get("TURNPOST_HTTPS_ONLY", parse.switch, "off")
TURNPOST_LOG_LEVEL = env.get("TURNPOST_LOG_LEVEL", parse.log_level, "info")
TURNPOST_METRICS_TOKEN = env.get("TURNPOST_METRICS_TOKEN", str)
TURNPOST_PREPARED_STATEMENTS = env.get("TURNPOST_PREPARED_STATEMENTS", parse.switch, "on")
TURNPOST_VERSION = version("turnpost")
REDIS_URL = env.get("REDIS_URL", parse.redis_url)

# Django

# There is no switch for this: a debug page would print a live match's seed and hands.
DEBUG = False
SECRET_KEY = env.get(
    "SECRET_KEY", partial(parse.secret_key, kept_in=TURNPOST_DATA_DIR / "secret_key")
)
DATABASES = {
    "default": env.get(
        "DATABASE_URL", partial(parse.database, default_file=TURNPOST_DATA_DIR / "turnpost.sqlite3")
    )
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TIME_ZONE = "UTC"
USE_I18N = False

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
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "webapi.observing.observe",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "webapi.middleware.api_conventions",
    "django.middleware.http.ConditionalGetMiddleware",
    "webapi.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "webapi.middleware.Authentication",
    "webapi.middleware.Messages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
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

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "webapi.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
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
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = TURNPOST_HTTPS_ONLY
SECURE_HSTS_SECONDS = 365 * 86400 if TURNPOST_HTTPS_ONLY else 0
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)/?$"]
if TURNPOST_HTTPS_ONLY and not TURNPOST_PROXIES:
    raise SystemExit("Bad TURNPOST_HTTPS_ONLY: it needs a TLS proxy, counted in TURNPOST_PROXIES")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TURNPOST_PROXIES else None

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "accounts.backends.AddressBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_HASHERS = ["accounts.passwords.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Mail

vars().update(env.get("EMAIL_URL", parse.email, "console"))
DEFAULT_FROM_EMAIL = env.get("EMAIL_FROM", parse.sender, "Turnpost <turnpost@localhost>")
EMAIL_TIMEOUT = 10

# Rate limits count here, in each process, when there is no Redis.

CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Celery

CELERY_BROKER_URL = REDIS_URL or None
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# What a stale task would do, the next sweep finds again, so a backlog is dropped.
CELERY_TASK_ANNOTATIONS = {"*": {"expires": max(10, 2 * TURNPOST_SWEEP_SECONDS)}}
# The schedule has nothing to remember, so beat keeps no file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": TURNPOST_SWEEP_SECONDS}
    for task in (
        "games.tasks.sweep_matches",
        "games.tasks.sweep_people",
        "accounts.notifications.tasks.sweep_outbox",
    )
}

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["webapi.json.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["webapi.json.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "webapi.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": "webapi.json.NoMetadata",
    "DEFAULT_SCHEMA_CLASS": "webapi.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "webapi.errors.exception_handler",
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
    "POSTPROCESSING_HOOKS": ["games.api.openapi.add_game_schemas", "webapi.examples.add_examples"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}
