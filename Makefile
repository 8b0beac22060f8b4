PYTHON ?= python3
BIN := .venv/bin
UV := .venv-uv/bin/uv
PYTEST := $(BIN)/python -m pytest
TESTS ?= tests/e2e
MODE ?= new_episodes
MODEL ?= $(shell $(PYTHON) -c "import json; print(json.load(open('cassettes/model.json'))['choice'])")
FLOOR := $(BIN)/coverage report --format=total --precision=1 --fail-under

.PHONY: help demo test test-unit test-graph test-e2e test-e2e-record test-install test-versions \
	record-starter stability fuzz lint bench lock

help: ## List these targets
	@awk -F':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: .venv/ready ## Run the sample's three levels offline, and sum them up
	@$(PYTEST) -q tests/unit tests/graph tests/e2e \
		--agent-cov --agent-cov-fail-under=100 --agent-pyramid --agent-report=build/report.html

test: .venv/ready ## Run every test, with the coverage floors
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -q -n auto --dist worksteal
	@$(BIN)/coverage combine -q
	$(FLOOR)=100 --include='sample_agent/tools.py,sample_agent/workspace.py'
	$(FLOOR)=90 --include=sample_agent/state.py
	$(FLOOR)=80 --include=sample_agent/nodes.py
	$(FLOOR)=90

test-unit: .venv/ready ## Level 1: tools, reducer and router, with no model
	$(PYTEST) -q tests/unit

test-graph: .venv/ready ## Level 2: the graph, with a scripted model
	$(PYTEST) -q tests/graph

test-e2e: .venv/ready ## Level 3: replay the recorded model
	$(PYTEST) -q $(TESTS)

# A test id may hold any character, so it reaches the shell as a variable and not as text.
test-e2e-record: export TESTS := $(value TESTS)
test-e2e-record: .venv/ready ## Record what changed: MODEL=openai:NAME or MODEL=local
	MODEL='$(MODEL)' MODEL_CHOICE='$(MODEL)' $(if $(filter local,$(MODEL)),$(BIN)/python scripts/local_model.py) \
		$(PYTEST) -q "$$TESTS" --record-mode=$(MODE)

test-install: .venv/ready ## Install from a wheel and from git, and run the main job
	$(BIN)/python scripts/check_install.py

test-versions: .venv/ready ## Run the kit's tests on Python 3.15, and on the lowest dependencies
	$(BIN)/python scripts/check_versions.py

record-starter: .venv/ready ## Record the test that `agent-testkit init` ships, with the local model
	$(BIN)/python scripts/local_model.py $(PYTEST) -q -p no:cacheprovider --record-mode=$(MODE) \
		-c agent_testkit/starter/pyproject.toml agent_testkit/starter

stability: .venv/ready ## Replay the sample 200 times in other orders, folders, zones and Pythons
	$(BIN)/python scripts/check_stability.py

fuzz: .venv/ready ## A long Hypothesis run
	HYPOTHESIS_PROFILE=long $(PYTEST) -q -n auto --dist worksteal tests/unit tests/graph
	HYPOTHESIS_PROFILE=long $(PYTEST) -q -n auto --dist worksteal -m hypothesis tests/kit

lint: .venv/ready ## ruff, mypy and the import layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv-bench/ready ## Measure against the peers: BENCH="replay evals" picks some
	.venv-bench/bin/python -m benchmarks $(BENCH)

lock: $(UV) ## Write requirements.lock again, with the latest release of each library
	$(UV) pip compile -q --upgrade --universal --no-header --no-annotate --all-extras --group dev \
		pyproject.toml -o requirements.lock

# uv finds the Python that .python-version names, or fetches it.
$(UV): requirements.lock
	@$(PYTHON) -m venv .venv-uv
	@.venv-uv/bin/python -m pip install -q --disable-pip-version-check -c requirements.lock uv
	@touch $@

# The peers get an environment of their own: cassetter's plugin clashes with pytest-recording's.
.venv-bench/ready: EXTRA := --group bench
.venv/ready .venv-bench/ready: pyproject.toml requirements.lock .python-version $(UV)
	@echo "Setting up $(@D)..."
	@$(UV) venv -q --clear $(@D)
	@$(UV) pip install -q -p $(@D)/bin/python --compile-bytecode -r requirements.lock -e . $(EXTRA)
	@touch $@
