PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
READY := .venv/.dev
PIP := $(BIN)/pip install --quiet --constraint constraints.txt --editable

.PHONY: run test lint bench install-check paper paper-results

run: $(INSTALLED)  ## ARGS="Brown/ --children 8" passes arguments on
	$(BIN)/goed run $(ARGS)

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)  ## needs GOED_DATA; ARGS="training reading" runs only those parts
	$(BIN)/python -m benchmarks $(ARGS)

paper: $(READY)
	$(BIN)/python -m paper.build

paper-results: $(READY)  ## takes hours, and needs the data that docs/paper.md lists
	$(BIN)/python -m paper.run
	$(BIN)/python -m paper.collect

install-check: $(READY)
	PYTHON=$(PYTHON) bash .ci/install-check

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) .
	touch $@

# Apart from the above, since a peer that the tests use needs a C compiler.
$(READY): $(INSTALLED)
	$(PIP) '.[dev]'
	touch $@
