# `make run` and `make test` install what they need into .venv. Options go in ARGS: make run ARGS=answers.csv

# openTSNE has wheels up to Python 3.14, and needs a compiler on a newer one.
PYTHON ?= $(shell python3.14 -c "import sys; print(sys.executable)" 2>/dev/null || echo python3)
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt

# Without bytecode, each start compiles the sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check benchmark pins

run: $(VENV)/.run
	$(BIN)/doleances serve $(ARGS)

test: $(VENV)/.test
	$(BIN)/pytest $(ARGS)

check: $(VENV)/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/.test
	$(BIN)/python benchmarks/run.py $(ARGS)

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --upgrade --python $(BIN)/python --no-header --no-annotate \
		--extra cluster --extra train --group dev pyproject.toml --output-file constraints.txt

$(BIN)/uv:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet uv

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	touch $@

# lightonml pins a numexpr that no longer builds, and runs on the present one.
$(VENV)/.test: $(VENV)/.run
	$(INSTALL) --editable ".[cluster,train]" --group dev
	$(INSTALL) --no-deps lightonml==1.4.3
	touch $@
