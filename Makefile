PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -n 2 --dist loadfile

.PHONY: run test test-oracle test-install lint bench

run: .venv/installed
	@$(BIN)/tensorglot tour
	@if [ -t 0 ] && [ -t 1 ]; then $(BIN)/tensorglot; fi

test: .venv/installed-test
	$(PYTEST) --ignore tests/oracle --ignore tests/install

test-oracle: .venv/installed-oracle
	$(PYTEST) tests/oracle

test-install: .venv/installed-test
	$(BIN)/pytest -q tests/install

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright
	$(BIN)/lint-imports

bench: .venv/installed-bench
	$(BIN)/python benchmarks/run.py $(ONLY)

.venv/installed: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) --editable '.[$*]'
	@touch $@
