PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint docs bench superset

demo: .venv/installed
	$(BIN)/kotodb demo

test: .venv/installed-dev .venv/duckdb-1.4
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

docs: .venv/installed
	$(BIN)/python docs/make_references.py

# make bench CORPUS="a.jsonl.gz b.jsonl.gz" OPTIONS="--sizes small full"
bench: .venv/installed-bench
	$(BIN)/python -m benchmarks.speed $(CORPUS) $(OPTIONS)

superset: .venv/installed-dev
	$(BIN)/python dashboards/superset/check.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@

# What BI drivers bundle, for the test that they can read our files.
.venv/duckdb-1.4: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-warn-conflicts --target $@ 'duckdb==1.4.*' duckdb-engine
