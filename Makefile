PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/pip install -q --disable-pip-version-check
RUNNABLE := .venv/runnable
INSTALLED := .venv/installed
MICROPYTHON := .tools/micropython/bin/micropython
FIREFOX := .tools/firefox/bin/geckodriver
STUBS := .tools/stubs/machine.pyi
NODE_MODULES := tools/js/node_modules/.package-lock.json

.PHONY: run test soak bench wheel-check lint hardware lock platforms

run: $(RUNNABLE)
	@$(BIN)/rolltray

# The workers keep every core busy, so no library needs threads of its own. Without bytecode files,
# each of the hundreds of processes would compile its modules again. tests/conftest.py sets the order.
# ALL=1 adds the slow tests, as CI does.
test: $(INSTALLED) $(MICROPYTHON) $(NODE_MODULES) $(if $(ALL),$(FIREFOX))
	OPENBLAS_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1 PYTHONDONTWRITEBYTECODE= \
		$(BIN)/pytest -q -n 4 --dist loadfile --no-loadscope-reorder \
		$(if $(ALL),,-m 'not slow and not soak')

soak: $(INSTALLED) $(MICROPYTHON) $(NODE_MODULES)
	$(BIN)/pytest -q -s -m soak

# ONLY names benchmarks or groups of them, as in `make bench ONLY="timings tray"`.
bench: $(INSTALLED) $(MICROPYTHON) $(NODE_MODULES)
	@$(BIN)/python -m tests.benchmarks $(ONLY)

wheel-check: $(INSTALLED) $(MICROPYTHON)
	$(BIN)/python tools/check_wheel.py

lint: $(INSTALLED) $(STUBS) $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy host tools hardware
	$(BIN)/mypy --config-file tools/mypy-firmware.ini firmware
	$(BIN)/lint-imports --no-logo
	npm --prefix tools/js run --silent lint
	npm --prefix tools/js run --silent lint-foundry

hardware: $(INSTALLED)
	$(BIN)/python -m hardware

# These two need uv on the PATH. What running needs is locked to the versions that are tested.
LOCK := uv pip compile -q pyproject.toml --universal --python-version 3.11 --generate-hashes \
	--no-header --no-annotate
lock:
	$(LOCK) --extra dev --constraint tools/lock.in -o requirements.lock
	$(LOCK) --constraint requirements.lock -o requirements-run.lock
	$(MAKE) platforms

platforms:
	uv run -q --no-project --with packaging python -m tools.check_platforms

$(RUNNABLE): requirements-run.lock pyproject.toml
	@echo "Setting up .venv"
	@$(PYTHON) -m venv .venv
	@$(PIP_INSTALL) --require-hashes -r requirements-run.lock
	@$(PIP_INSTALL) --no-deps -e .
	@$(BIN)/python -m compileall -q host/rolltray firmware
	@touch $@

$(INSTALLED): requirements.lock $(RUNNABLE)
	@echo "Adding the tests' tools to .venv"
	@$(PIP_INSTALL) --require-hashes -r requirements.lock
	@touch $@

$(MICROPYTHON): | $(INSTALLED)
	$(BIN)/python tools/install_from_conda.py micropython

$(FIREFOX): | $(INSTALLED)
	$(BIN)/python tools/install_from_conda.py firefox

# Apart from .venv, since they shadow CPython's standard library.
$(STUBS): | $(INSTALLED)
	$(PIP_INSTALL) --target .tools/stubs micropython-rp2-stubs==1.28.0.post4

$(NODE_MODULES): tools/js/package-lock.json
	npm --prefix tools/js ci --silent
	@touch $@
