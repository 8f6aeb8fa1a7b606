PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint bench docs screenshots demo

run: $(VENV)/.run
	@$(BIN)/oniscope $(ARGS)

# Without bytecode, each worker rewrites the asserts of every test file at each run.
test: $(VENV)/.dev
	@$(BIN)/python -m compileall -q oni tui tests/damage tests/writer
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict oni tui

bench: $(VENV)/.dev
	@$(BIN)/python -m compileall -q oni tui
	$(BIN)/python -m tests.benchmarks $(ARGS)

docs: $(VENV)/.dev
	$(BIN)/python -m tests.rule_tables

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.screenshots

demo: $(VENV)/.dev
	$(BIN)/python -m tests.writer.demo

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q oni tui
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q oni tui
	@touch $@ $(VENV)/.run
