# Every target sets up what it needs in .venv. It takes only Python 3.11+, a C++ compiler and make.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
SOURCES := pyproject.toml CMakeLists.txt $(shell find native -type f)

# Each process compiles the games that it needs, so more than a few gain nothing.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

BIOME := npx --yes @biomejs/biome@2.6.11
export PATH := $(CURDIR)/build/node/node_modules/.bin:$(PATH)

.PHONY: demo install test proofs browser export-tools lint lint-page bench wheels platforms

demo: install
	$(BIN)/handrank winners examples/deals.txt

install: .venv/installed

test: install .venv/group-test
	$(PYTEST)

proofs: install .venv/group-test
	$(PYTEST) -m slow

# Drives the page in the chromium and the WebKitWebDriver on PATH.
browser: install .venv/group-test .venv/group-browser
	$(BIN)/pytest -m browser

# The tests of exports use these, and skip what needs them where they are missing.
export-tools: .venv/group-numba build/node/node_modules/.bin/tsc

build/node/node_modules/.bin/tsc:
	npm install --silent --no-audit --no-fund --ignore-scripts --prefix build/node typescript@5.9.3

lint: install .venv/group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(shell find native -type f -name '*pp')

# The export's template is not JavaScript until it is filled, so one export is linted. The rule
# that is skipped is for the Qwik framework alone.
lint-page: install
	$(BIOME) ci --error-on-warnings src/handrank/web/static
	mkdir -p build/lint
	$(BIN)/handrank export -g omaha-hi-lo build/lint/exported.js
	$(BIOME) lint --error-on-warnings --only=correctness --skip=correctness/useQwikValidLexicalScope build/lint

# Users start from a plain install, whose start-up is what is measured.
bench: build/bench/installed
	build/bench/bin/python -m benchmarks $(ARGS)

build/bench/installed: $(SOURCES) $(shell find src -type f -not -name '*.pyc')
	$(PYTHON) -m venv build/bench
	build/bench/bin/python -m pip install --quiet 'pip>=25.1'
	build/bench/bin/python -m pip install --quiet --group bench .
	touch $@

# Releases are built on Linux, with tools of their own.
RELEASE := PATH="$(CURDIR)/build/release/tools/bin:$$PATH" python -m

wheels: build/release/tools/installed
	$(RELEASE) release.wheels $(ARGS)

# Tries the wheels that are in dist/.
platforms: build/release/tools/installed
	$(RELEASE) release.platforms $(ARGS)

build/release/tools/installed: pyproject.toml
	$(PYTHON) -m venv build/release/tools
	build/release/tools/bin/python -m pip install --quiet 'pip>=25.1'
	build/release/tools/bin/python -m pip install --quiet --group release
	touch $@

.venv/created:
	$(PYTHON) -m venv .venv
	$(PIP) 'pip>=25.1'
	touch $@

.venv/group-%: pyproject.toml .venv/created
	$(PIP) --group $*
	touch $@

.venv/installed: $(SOURCES) .venv/group-build
	@echo "Compiling the kernel; this takes a minute or two."
	PATH="$(CURDIR)/$(BIN):$$PATH" $(PIP) --no-build-isolation --config-settings=build-dir=build/kernel --editable .
	touch $@

.SECONDARY:
