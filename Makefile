PYTHON ?= python3
BIN := .venv/bin
OPENAPI := $(BIN)/turnpost spectacular --format openapi-json

.PHONY: run test test-sqlite test-install test-typescript bench bench-scale bench-play chaos lint openapi requirements

# Flags for `turnpost serve` go in ARGS: make run ARGS="--port 8080"
run: .venv/.run
	$(BIN)/turnpost serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest --numprocesses 2 $(ARGS)

# The tests that touch the database, again on the one that `make run` uses.
test-sqlite: .venv/.dev
	TEST_DATABASE=sqlite $(BIN)/pytest --numprocesses 2 -m "django_db and not needs" $(ARGS)

# Installs the package in three ways, outside the checkout. Needs the package registry.
test-install: .venv/.dev
	$(BIN)/pytest tests/system/check_install.py $(ARGS)

# Generates a TypeScript client from docs/openapi.json, and plays with it. Needs npm.
test-typescript: .venv/.dev
	$(BIN)/pytest tests/system/check_typescript.py $(ARGS)

# These start all that they need on loopback. With ARGS=--tiny, they only check that they work.
bench: .venv/.dev
	@$(BIN)/python -m benchmarks.speed $(ARGS)

bench-scale: .venv/.dev
	@$(BIN)/python -m benchmarks.scale $(ARGS)

chaos: .venv/.dev
	@$(BIN)/python -m benchmarks.chaos $(ARGS)

# How slow play is with and without orders, and how well the bots play. Fails on a missed target.
bench-play: .venv/.run
	$(BIN)/python -m benchmarks.play $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/turnpost makemigrations --check --dry-run
	$(OPENAPI) | diff docs/openapi.json - || (echo "Run: make openapi"; exit 1)

openapi: .venv/.run
	$(OPENAPI) > docs/openapi.json

# Pins what pyproject.toml asks for. Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements"
requirements:
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra dev --constraint requirements.txt --output-file requirements-dev.txt

.venv/.run: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Turnpost needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	touch $@

.venv/.dev: .venv/.run requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@
