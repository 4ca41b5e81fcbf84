PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest
MODEL := $(or $(SAYSO_TEST_MODEL),$(OLDEST)/trading.sayso)

.PHONY: demo test test-minimums install

install: .venv/installed

# On Linux, PyPI's PyTorch brings 3 GB of CUDA. docs/install.md says how to avoid that.
.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/sayso train src/sayso/examples/trading/domain.yaml -o desk.sayso
	@echo
	@printf '%s\n' "buy 5 @ 295.9 tsla" "could you offload two dozen nvidia at 1.2k" \
		"pull up amazn and gold on the 4h" "close my xyzq position" "don't buy tesla" \
		| $(BIN)/sayso parse desk.sayso
	@printf '%s\n' "" "Try next:" \
		"  source .venv/bin/activate" \
		"  sayso shell desk.sayso            # type commands of your own" \
		"  sayso desk --model desk.sayso     # a mock trading desk in the browser" \
		"  sayso init starter home           # begin a domain of your own"

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q

# The lowest versions that pyproject.toml declares, on a model that today's versions trained.
# PyTorch comes from pip, which may have been told where to find a CPU build.
test-minimums: install
	$(PYTHON) -m venv --clear $(OLDEST)
	$(OLDEST)/bin/pip install --quiet --no-deps --constraint constraints.txt torch
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --editable '.[desk]'
	$(BIN)/uv pip install --quiet --python $(OLDEST) gunicorn httpx2 hypothesis openai pytest uvicorn-worker
	test -f $(MODEL) || $(BIN)/sayso train src/sayso/examples/trading/domain.yaml -o $(MODEL)
	SAYSO_TEST_MODEL=$(MODEL) $(OLDEST)/bin/pytest -q -k "not tutorial" \
		--ignore tests/browser --ignore tests/networks --ignore tests/training
