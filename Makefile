PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: demo test install

install: .venv/installed

.venv/pyvenv.cfg: .python-version
	$(PYTHON) -m venv --clear .venv

# On Linux, PyPI's PyTorch brings 3 GB of CUDA. docs/install.md says how to avoid that.
.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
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
	$(BIN)/pytest -q --numprocesses 2 --dist loadfile
