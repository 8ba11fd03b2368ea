# Every target sets up what it needs in .venv. It takes only Python 3.11+, a C++ compiler and make.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet
SOURCES := pyproject.toml CMakeLists.txt $(shell find native -type f)

.PHONY: demo install test proofs browser lint bench

demo: install
	$(BIN)/handrank winners examples/deals.txt

install: .venv/installed

test: install .venv/group-test
	$(BIN)/pytest

proofs: install .venv/group-test
	$(BIN)/pytest -m slow

# Drives the page in the chromium on PATH.
browser: install .venv/group-test .venv/group-browser
	$(BIN)/pytest -m browser

lint: install .venv/group-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(shell find native -type f -name '*pp')

# Users start from a plain install, whose start-up is what is measured.
bench: build/bench/installed
	build/bench/bin/python -m benchmarks $(ARGS)

build/bench/installed: $(SOURCES) $(shell find src -type f -not -name '*.pyc')
	$(PYTHON) -m venv build/bench
	build/bench/bin/python -m pip install --quiet 'pip>=25.1'
	build/bench/bin/python -m pip install --quiet --group bench .
	touch $@

.venv/created:
	$(PYTHON) -m venv .venv
	$(PIP) 'pip>=25.1'
	touch $@

.venv/group-%: pyproject.toml .venv/created
	$(PIP) --group $*
	touch $@

.venv/installed: $(SOURCES) .venv/group-build
	@echo "Compiling the kernel; this takes a few minutes."
	PATH="$(CURDIR)/$(BIN):$$PATH" $(PIP) --no-build-isolation --config-settings=build-dir=build/kernel --editable .
	touch $@

.SECONDARY:
