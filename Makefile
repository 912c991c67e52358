PYTHON ?= python3
BIN := .venv/bin
OPENAPI := $(BIN)/turnpost spectacular --format openapi-json
CATALOGS := $(wildcard config/locale/*.po games/rules/*/locale/*.po)
# A file's tests stay in one process, so that its servers start once.
PYTEST = $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# The tests start Python dozens of times, and each start would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-system test-sqlite test-lowest test-install test-compose test-sdks test-screens bench bench-scale bench-play bench-ratings chaos lint openapi translations requirements test-typescript

# Flags for `turnpost serve` go in ARGS: make run ARGS="--port 8080"
run: .venv/.run
	$(BIN)/turnpost serve $(ARGS)

test: .venv/.dev
	$(PYTEST) -m "not slow" $(ARGS)

# The rest of the suite: real servers that are overloaded, frozen, killed, fuzzed and browsed.
test-system: .venv/.dev
	$(PYTEST) -m slow $(ARGS)

# The tests that touch the database, again on the one that `make run` uses.
test-sqlite: .venv/.dev
	TEST_DATABASE=sqlite $(PYTEST) -m "django_db and not needs" $(ARGS)

# The main suite again, on the lowest version of each dependency that pyproject.toml allows.
test-lowest: BIN := .venv-lowest/bin
test-lowest: .venv-lowest/.dev
	$(PYTEST) -m "not slow" $(ARGS)

# Installs the package in three ways, outside the checkout. Needs the package registry.
test-install: .venv/.dev
	$(BIN)/pytest tests/system/check_install.py $(ARGS)

# Follows the Dockerfile in a new virtualenv, and starts Compose's commands from it. Needs the
# package registry and docker-compose, but no Docker engine.
test-compose: .venv/.dev
	$(BIN)/pytest tests/system/check_compose.py $(ARGS)

# Builds each SDK, and plays with it. Needs their compilers, which .ci/run shows how to install.
test-sdks: .venv/.dev
	$(BIN)/pytest tests/sdk/check_*.py $(ARGS)

# Runs axe-core on each screen of the client, in several sizes and languages. Needs npm and Chromium.
test-screens: .venv/.dev
	$(BIN)/pytest tests/system/client/check_screens.py $(ARGS)

test-typescript: ARGS += -k typescript
test-typescript: test-sdks

# These start all that they need on loopback. With ARGS=--tiny, they only check that they work.
bench: .venv/.dev
	@$(BIN)/python -m benchmarks.speed $(ARGS)

bench-scale: .venv/.dev
	@$(BIN)/python -m benchmarks.scale $(ARGS)

chaos: .venv/.dev
	@$(BIN)/python -m benchmarks.chaos $(ARGS)

# How long matches take with orders, plans and presets, and how well the bots play. Fails on a missed target.
bench-play: .venv/.run
	$(BIN)/python -m benchmarks.play $(ARGS)

# How well ratings order stronger and weaker bots. It takes some minutes.
bench-ratings: .venv/.run
	$(BIN)/python -m benchmarks.ratings

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/turnpost makemigrations --check --dry-run
	$(BIN)/turnpost translate $(CATALOGS) --check
	$(OPENAPI) | diff docs/openapi.json - || (echo "Run: make openapi"; exit 1)
	$(BIN)/python -m config.sdks docs/openapi.json --check

# The OpenAPI document, and the SDKs' models and calls, which are made from it.
openapi: .venv/.run
	$(OPENAPI) > docs/openapi.json
	$(BIN)/python -m config.sdks docs/openapi.json

# Adds new texts to our .po files, for you to translate.
translations: .venv/.run
	$(BIN)/turnpost translate $(CATALOGS)

# Pins what pyproject.toml asks for. Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements"
requirements:
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra dev --constraint requirements.txt --output-file requirements-dev.txt
	$(COMPILE) --resolution lowest-direct --upgrade --output-file requirements-lowest.txt

.venv/.run: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Turnpost needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

.venv/.dev: .venv/.run requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@

# The type stubs ask for later versions than these, and the tests do not use them.
.venv-lowest/.dev: pyproject.toml requirements-dev.txt requirements-lowest.txt
	$(PYTHON) -m venv --clear .venv-lowest
	.venv-lowest/bin/pip install --quiet --requirement requirements-dev.txt
	.venv-lowest/bin/pip install --quiet --no-warn-conflicts --requirement requirements-lowest.txt --editable .
	touch $@
