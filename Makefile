# Each target does its own set-up. It needs only Python 3.11 or later, and make.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check --no-compile --progress-bar off
RUNTIME := .venv/runtime.done
DEVELOPMENT := .venv/development.done
STUBS := .venv/stubs.done

.PHONY: play test quick lint style tools
.NOTPARALLEL:

play: $(RUNTIME)
	$(BIN)/pitlight sim $(ARGS)

test: tools lint
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

quick: style
	$(BIN)/pytest -n 2 -m "not slow" $(ARGS)

lint: style $(STUBS)
	$(BIN)/mypy
	$(BIN)/mypy --config-file .mypy-firmware.ini
	$(BIN)/lint-imports --no-cache --no-logo

style: $(DEVELOPMENT)
	$(BIN)/ruff check
	$(BIN)/ruff format --check

tools: $(DEVELOPMENT)
	$(BIN)/python -m pitlight_tools.toolchain.system

$(RUNTIME): pyproject.toml
	$(PYTHON) tools/make_venv.py .venv
	$(PIP) --editable .
	@touch $@

$(DEVELOPMENT): $(RUNTIME)
	$(PIP) --group dev
	@touch $@

# Kept out of site-packages, where they would hide CPython's own modules from mypy.
$(STUBS): $(RUNTIME)
	rm -rf .venv/rp2-stubs
	$(PIP) --group firmware-stubs --target .venv/rp2-stubs
	@touch $@
